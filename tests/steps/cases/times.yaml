- changes:
    3pm: '15:00'
    3:05 p.m.: '15:05'
    12 AM: 0:00
    12 pm: '12:00'
    09:30: '9:30'
    '15:00:00': '15:00'
    3.30pm: '15:30'
    seven pm: '19:00'
    noon: '12:00'
  leaves: ['3:00', 13 pm, 1.5 pm, '16:9', 5 amps, High Noon, which one am I, '3', '3:75 pm']
  merges:
  - [3 am, '3:00']
