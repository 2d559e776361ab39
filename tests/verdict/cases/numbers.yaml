accepted: |
  He won 11. | 11 titles
  It opened on 5 May 1990. | May 1990
rejected: |
  Apollo 12 | Apollo 11
  5 km | -5 km
  15 km | 1.5 km
  5 miles | 5 km
  44 AD | 44 BC
  £5 each | $5 each
  > 5 kg | < 5 kg
  It was April 2024. | March 2024
  It was on 5 April. | March 5
