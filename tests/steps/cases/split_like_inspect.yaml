- changes:
    well-known: well known
    (3.5): '3.5'
  leaves: ['-3.5']
  merges:
  - [$5, 5%]
