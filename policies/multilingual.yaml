name: multilingual
description: For answers in any script. Folds widths, digits, case, punctuation and the marks that writers may omit.
steps:
  - unicode_normalize: {form: NFKC, keep_values: true, keep_powers: true}
  - fold_digits
  - protect_addresses
  - protect_identifiers: {letters: false}
  - protect_formulas
  - fold_script_variants  # ё, İ, vowel points; it reads capitals, so it precedes casefold
  - casefold
  - fold_punctuation      # of every script; 1.5 and -8 keep theirs
  - split_numbers         # 315km
  - split_characters      # so that F1 means something in Chinese, Japanese and Thai
  - collapse_whitespace
tests:
  match:
    - [《春江》, 春江。]
    - [Straße, STRASSE]
    - ['¿Dónde?', dónde]
    - [Пётр, петр]
    - [١٩٤٥م, 1945 م]
  differ:
    - [má, ma]           # marks make different words
    - [कि, क]
    - [Long, Long An]    # one language's article is another's name
