- reason: threshold_met
  decides: |
    a base ball | baseball
    It isOslo1. | Oslo
    It opened in 19761. | 1976
    It was played byAnn Leein the film. | Ann Lee
- reason: below_threshold
  leaves: |
    The count is 19761. | 1976
    It is inNigeria. | Niger
    a therapist | rapist
