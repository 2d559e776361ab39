accepted: |
  in Russia | Russia (1991–1993)
  It is in Cambridge, England. | Cambridge, United Kingdom
  It is in Boston. | Boston, New Hampshire
rejected: |
  It is in Portland, Oregon. | Portland, Maine
  in 1991 | Russia (1991–1993)
