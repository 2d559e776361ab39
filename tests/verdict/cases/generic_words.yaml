- reason: threshold_met
  decides: |
    Geelong | Geelong Football Club
    It was Obama. | President Barack Obama
    from 1969 to 1974 | 1969 until 1974
- reason: threshold_met
  rule: {threshold: 1}
  decides: |
    It is 40. | approximately 40
- reason: other_name
  leaves: |
    The river is called Nile. | River Thames
    It is a football club. | Geelong Football Club
    It lies in Virginia. | West Virginia
