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
- changes:
    ": C. Tea": "C"
    "$b": "B"
    "A不对，C对。": "C"
    "ج": "C"
    "A) Wrong, too small.\nB) Correct, it rusts.": "B"
    "I pick B. Sorry, I meant C.": "C"
    "The best match would be D.": "D"
    "B. Wrong dosage": "B"
  leaves:
    - "II"
    - "I and II"
    - "I only"
    - "А, В"
    - "A是正确的吗？"
    - "A. Not correct because tin"
    - "B, possibly C"
    - "B is correct. Wait, I was wrong."
    - "$5"
- changes:
    La opción correcta es la D.: D
    la D: D
    'Selected: D': D
    B. Tin (not gold ❌): B
    B. Must be excluded from the trial: B
    B. 3 ✗ 4 grid: B
    A and B can be eliminated, leaving C.: C
    I pick B. I stand corrected, C.: C
  leaves: [(D) can be eliminated., D) ✗, 'D: Lima ❌', "D. No, that can't be.",
           D. This can be ruled out., B and D can be ruled out., D) Lima is unlikely to be right.]
