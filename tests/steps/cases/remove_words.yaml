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
