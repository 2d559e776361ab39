- changes:
    315km: 315 km
    820م: 820 م
    6월25일: 6 월 25 일
  leaves: [b52, 21st, 1960s, 5%, '1.5']
  merges:
  - [2b, 2 b]
