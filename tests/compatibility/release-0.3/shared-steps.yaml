steps:
  - replace_text: {whole: words, table: {town: city}}
