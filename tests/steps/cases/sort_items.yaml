- changes: {'b,a ,, b': 'a, b, b'}
  leaves: ['a, b', b a]
  merges: [['1, 2', '2, 1']]
- options: {separators: [';', ' and '], repeats: drop, join: ;}
  changes: {b and a; b: a;b}
- options: {separators: [], join: ' '}
  changes: {b  a: a b}
- options: {blanks: keep, join: ','}
  changes: {'a,': ',a'}
