- changes:
    1914–18: 1914-18
    −8: '-8'
    a—b: a-b
  leaves: [ラーメン, 一, ~5]
  merges:
  - [5−3, 5–3]
