- changes:
    (b): B
    D, b and A: A B D
    CA: A C
    'C. Lima': C
    I choose D.: D
  leaves: [A patient, A or B, E. coli, B is wrong., Vitamin C is correct, K]
- options: {letters: KLM}
  changes:
    (K): K
  leaves: [(A)]
