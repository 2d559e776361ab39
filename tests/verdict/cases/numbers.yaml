- reason: other_number
  decides: |
    £5 each | $5 each
    > 5 kg | < 5 kg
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
    It opened on 5 May 1990. | May 1990
