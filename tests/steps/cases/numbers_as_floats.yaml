- changes:
    '5': '5.0'
    1e3 x: 1000.0 x
  leaves: ['1,000', five]
  merges:
  - ['12345678901234567890', '12345678901234567891']
- options: {finite_only: true}
  changes:
    '3.50': '3.5'
  leaves: [1e400, NaN]
