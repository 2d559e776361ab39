- options: {pattern: '\s*\[\d+\]$'}
  changes:
    Oslo [12]: Oslo
  leaves: ['[12] Oslo']
  merges:
  - ['a [1]', 'a [2]']
- options: {pattern: (\d)km, replacement: \1 km, engine: re}
  changes:
    5km: 5 km
  leaves: [km]
