- changes:
    "Final\u00a0answer": Final answer
    "5\u202fkm": 5 km
    "Rule\u20095": Rule 5
    "12\u202f500\u202fkm": "12\u202f500 km"
  leaves:
    - "1\u00a0000"
    - "a\tb\nc"
    - "São Paulo"
