- changes:
    ? "  New \t York\n"
    : New York
    "a b": a b
    "a\x1Cb": a b
    ' ': ''
  leaves:
  - New York
  - "a​b"
  merges:
  - - "if x:\n  y"
    - 'if x: y'
