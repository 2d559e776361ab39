- changes:
    well-known: well known
    (3.5): '35'
  leaves: ['3.5']
  merges:
  - ['-3', ' 3']
