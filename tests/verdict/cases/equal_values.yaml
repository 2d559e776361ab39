# The kinds of answer are tried in maths_cases.txt.
- reason: same_value
  decides: |
    \sqrt{18} | 3\sqrt{2}
    (x+2)(x-2) | x^2-4
- reason: other_value
  leaves: |
    \sqrt{19} | 3\sqrt{2}
