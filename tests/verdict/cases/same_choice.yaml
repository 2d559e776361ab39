- reason: same_choice
  decides: |
    The answer is (A) True. | A
    Answer: A. 40% | A
    A) Lima | A
- reason: same_choice
  rule: {metric: exact_match, threshold: 1, tolerate: []}
  decides: |
    I pick C, since B fails. | C
    B is wrong, so I pick C. | C
    (D) the Danube | (D)
    The correct option is A. | A
- reason: below_threshold
  leaves: |
    It is a dog. | A
    A patient like this needs fluids. | A
    Answer: A and C | A
