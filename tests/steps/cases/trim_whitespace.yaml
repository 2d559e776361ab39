- changes:
    " a  b\n": a  b
  leaves: [a  b, '']
