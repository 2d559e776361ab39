- changes: {" a\tb\u00a0c": abc}
  leaves: [a-b]
  merges: [[1 2, '12']]
