accepted: |
  It is vitamin C. | C
  It was written in C. | C
  Between B and C, I choose C. | C
rejected: |
  B is tempting, but C is right. | B
  Option B is wrong. I choose D. | B
  B is wrong, so I pick C. | B
  C is incorrect; choose D. | C
  Between B and C, I choose C. | B
  Either B or C. | B
  Not B. | B
  B is wrong. | B
  D, because B ignores friction. | B
