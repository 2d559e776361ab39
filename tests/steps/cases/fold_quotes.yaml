- changes:
    “Rock ’n’ roll”: '"Rock ''n'' roll"'
    «x»: '"x"'
    5′: 5'
  leaves: ['`x`', 《x》]
  merges:
  - [5″, 5”]
