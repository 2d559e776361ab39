- changes:
    3pm: '15:00'
    3:05 p.m.: '15:05'
    12 AM: 0:00
    12 pm: '12:00'
    09:30: 9:30 am
    '15:00:00': '15:00'
    3.30pm: '15:30'
    seven pm: '19:00'
    noon: '12:00'
  leaves: ['3:00', 13 pm, 1.5 pm, '16:9', 5 amps, High Noon, which one am I, '3', '3:75 pm']
- changes:
    3:00-5:00 pm: 15:00-17:00
    9-5pm: 9:00-17:00
    11:30 to 1 am: 23:30 to 1:00 am
    12-2 pm: 12:00-14:00
    3:15-3:45 pm: 15:15-15:45
    between three and five pm: between 15:00 and 17:00
    10 am-2 pm: 10:00-14:00
    May 3 - 5 pm: May 3 - 17:00
    10 to 5 pm: 10 to 17:00
