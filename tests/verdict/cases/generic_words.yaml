accepted: |
  Geelong | Geelong Football Club
  It was Obama. | President Barack Obama
  from 1969 to 1974 | 1969 until 1974
  It is 40. | approximately 40
rejected: |
  The river is called Nile. | River Thames
  It is a football club. | Geelong Football Club
  It lies in Virginia. | West Virginia
