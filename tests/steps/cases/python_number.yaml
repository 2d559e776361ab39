- changes: {'7.0': '7', '1e3': '1000', '.50': '0.5'}
  leaves: [7.0 m, inf]
  merges: [['9007199254740993', '9007199254740992']]
- options: {whole: float, fractions: keep}
  changes: {'7': '7.0'}
  leaves: ['.50']
