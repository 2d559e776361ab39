- reason: threshold_met
  decides: |
    in Russia | Russia (1991–1993)
    It is in Albany, USA. | Albany, New York
    It is in Boston. | Boston, New Hampshire
- reason: below_threshold
  leaves: |
    in 1991 | Russia (1991–1993)
    It is in Oslo. | , Norway
- reason: other_name
  leaves: |
    It is in Portland, Oregon. | Portland, Maine
