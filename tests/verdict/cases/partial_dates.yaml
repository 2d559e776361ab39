- reason: threshold_met
  decides: |
    in March 2024 | March 15, 2024
    in 2024 | March 15, 2024
- reason: below_threshold
  leaves: |
    03/04/2024 | March 15, 2024
    in April 2024 | March 15, 2024
- reason: other_number
  leaves: |
    In 2024, on March 16. | March 15, 2024
