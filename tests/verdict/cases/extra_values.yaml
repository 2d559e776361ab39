- reason: extra_value
  decides: |
    12 apples (15) | 12
    12 15 apples | 15 apples
    vitamin C D | vitamin C
    Oslo 1990 | Oslo
    true story, false alarm | true story
    Monday Tuesday | Monday
- reason: threshold_met
  leaves: |
    12 apples | 12
    J. F. Kennedy | John F. Kennedy
    in 1990 | 5 May 1990
