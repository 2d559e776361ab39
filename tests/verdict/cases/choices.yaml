- reason: other_choice
  decides: |
    B is tempting, but C is right. | B
    Between B and C, I choose C. | B
    B seems fine, yet I go with D. | B
    D, because B ignores friction. | B
- reason: other_choice
  rule: {guards: []}
  decides: |
    Option B is wrong. I choose D. | B
    B is wrong, so I pick C. | B
    C is incorrect; choose D. | C
    Either B or C. | B
    Not B but D. | B
- reason: threshold_met
  leaves: |
    It is vitamin C. | C
    It was written in C. | C
- reason: same_choice
  leaves: |
    Between B and C, I choose C. | C
