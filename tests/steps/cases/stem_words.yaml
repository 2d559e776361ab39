- changes:
    running ponies: run poni
    dying: die
  leaves: [run, '1984', 北京]
  merges:
  - [university, universe]
