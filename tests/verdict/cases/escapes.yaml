accepted: |
  Bogot\u00e1 | Bogotá
  It is Z&uuml;rich. | Zürich
rejected: |
  Bogot\ud800 | Bogotá
