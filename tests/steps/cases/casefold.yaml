- changes:
    Straße: strasse
    ΟΔΟΣ: οδοσ
    5 µg: 5 μg
  leaves: [café, 北京]
  merges:
  - [Maße, Masse]
