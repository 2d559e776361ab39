accepted: |
  The answer is (A) True. | A
  Answer: A. 40% | A
  I pick C, since B fails. | C
  B is wrong, so I pick C. | C
  (D) the Danube | (D)
  A) Lima | A
  The correct option is A. | A
rejected: |
  It is a dog. | A
  A patient like this needs fluids. | A
  Answer: A and C | A
