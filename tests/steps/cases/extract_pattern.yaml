- options: {pattern: '####\s*(.+)'}
  changes:
    "#### 6\nNo.\n#### 7": '7'
  leaves: ['7', '']
- options: {pattern: '\b[A-D]\b', occurrence: first, engine: re}
  changes:
    B, not C: B
  leaves: [None of them]
- options: {pattern: 'city: (\w+)|(\w+) it is'}
  changes:
    Then Oslo it is.: Oslo
- options: {pattern: '\d+', least: 2, otherwise: none}
  changes:
    1 or 2 or 3: '3'
    1 or 2: '2'
    just 1: none
