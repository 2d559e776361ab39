- reason: threshold_met
  decides: |
    Paris | It was in Paris
- reason: threshold_met
  rule: {threshold: 1}
  decides: |
    It is Paris | in Paris
    Carrots hold vitamin A. | It is vitamin A
- reason: below_threshold
  decides: |
    It is Carrie. | It
  leaves: |
    It is in the house of the king. | in the garden
