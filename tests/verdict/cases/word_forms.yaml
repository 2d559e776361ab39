- reason: threshold_met
  decides: |
    two cities | city
    the mitochondria | mitochondrion
    by dancing | dance
    They are architectural orders. | architecture
    Two women | woman
- reason: below_threshold
  leaves: |
    Nigeria | Niger
    Indiana | India
    a bus | bu
    They live in Iran. | Iraq
    It is universal. | university
    a general | gene
