accepted: |
  It is Paris | in Paris
  Paris | It was in Paris
  Carrots hold vitamin A. | Vitamin A
rejected: |
  It is Carrie. | It
  It is in the house of the king. | in the garden
