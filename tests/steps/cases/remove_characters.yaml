- options: {categories: [Mn, S]}
  changes: {"e\u0301 €5": e 5}
  leaves: [é.]
  merges: [[कुल, कल]]
- options: {non_ascii: true, replacement: space}
  changes: {aøb: a b}
