- options:
    words: [inc, ltd]
  changes:
    acme inc: 'acme  '
  leaves: [incorporated, Inc]
  merges:
  - [acme inc, acme ltd]
- options:
    words: [A]
    where: leading
  changes:
    A Tale: '  Tale'
  leaves: [A, Vitamin A]
- options: {words: [inc], whole: tokens}
  changes: {inc x: '  x'}
  leaves: [inc.]
