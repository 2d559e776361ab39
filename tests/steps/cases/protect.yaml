# Alone it changes nothing. See test_protection.py for what it does to later steps.
- options: {pattern: '\d+'}
  changes: {}
  leaves: [Part 12, no digits]
