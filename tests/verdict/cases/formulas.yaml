- reason: other_formula
  decides: |
    So x > 4. | x ≥ 4
    We get y = 4. | x = 4
    So x = 5, y = 4. | x = 4, y = 5
- reason: threshold_met
  leaves: |
    So x = 4. | 4
    It is 4. | x = 4
    We get \sqrt{16} = 4 in the end. | 4
