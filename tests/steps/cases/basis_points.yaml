- changes:
    25 bps: 0.25%
    -150 basis points: -1.5%
    12.5bp: 0.125%
    a 100-basis-point rise: a 1% rise
    25-50 basis points: 25-50 bps
  leaves: [basis points, 25 bpm, 25 Mbps, '25']
  merges:
  - [25 bps, 0.25%]
