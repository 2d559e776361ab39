accepted: |
  in March 2024 | March 15, 2024
  in 2024 | March 15, 2024
rejected: |
  In 2024, on March 16. | March 15, 2024
  03/04/2024 | March 15, 2024
  in April 2024 | March 15, 2024
