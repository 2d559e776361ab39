- reason: threshold_met
  decides: |
    Bogot\u00e1 | Bogotá
    It is Z&uuml;rich. | Zürich
- reason: below_threshold
  leaves: |
    Bogot\ud800 | Bogotá
