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
