- reason: other_number
  decides: |
    £5 each | $5 each
    > 5 kg | < 5 kg
    ₩500 | $500
    It costs CHF 500. | $500
    It costs five hundred pesos. | $500
    It is 9.8 m/s squared. | 9.8 m/s
    It does 50 km/h. | 50 km
    Give 20 mg/m2. | 20 mg
    It pays $15 per kg. | $15 per tonne
    It covers 60 km2. | 60 km
    It took 6 months. | 6 years
    It is 3 1/4. | 3
    It runs 8 plants (see page 6). | 6
    Passage 4 says that it runs 8 plants. | 4 plants
    The day after 3 July 2020 | 3 July 2020
    9 June 2021 | The week before 9 June 2021
    It was two years after 1990. | 1990
    It costs 75 cents. | $75
    It rose 4 bps. | 4%
    So x ≠ 75. | 75
    It has nine arches (see Figure 4). | 4
    Step 3: so it has nine arches. | 3
    It has three arches². | 2
    It is 0.666... m long. | 0.666 m
- reason: other_number
  rule: {guards: []}
  decides: |
    Apollo 12 | Apollo 11
    5 km | -5 km
    15 km | 1.5 km
    5 miles | 5 km
    44 AD | 44 BC
    It was April 2024. | March 2024
    It was on 5 April. | March 5
- reason: threshold_met
  leaves: |
    He won 11. | 11 titles
    It costs 500 pounds. | £500
    It does 50 km/h. | 50 km | What is its top speed?
    It is 54 Mbps. | 54 Mbit/s
    Give 20 mg per day. | 20 mg
    It is on page 6. | 6 | On which page is it?
    It was a week before June 9, 2021. | The week before 9 June 2021
    It opened on 5 May 1990. | May 1990
    It costs 75¢ each. | 75 cents
    See Figure 4. | 4 | Which figure shows it?
    It is in section 230. | 230
    You must be at least 18. | 18
    It is 10² in all. | 100
    It is stated in Section 8. | 8 | Where is the power to tax?
