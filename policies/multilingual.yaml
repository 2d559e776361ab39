name: multilingual
description: For any script. Folds widths, case and punctuation, and keeps marks and articles.
steps:
  - unicode_normalize: {form: NFKC, keep_values: true}
  - casefold
  - fold_punctuation     # of every script; 1.5 and -8 keep theirs
  - split_characters     # so that F1 means something in Chinese, Japanese and Thai
  - collapse_whitespace
tests:
  match:
    - [《春江》, 春江。]
    - [Straße, STRASSE]
    - ['¿Dónde?', dónde]
  differ:
    - [má, ma]           # marks make different words
    - [कि, क]
    - [Long, Long An]    # one language's article is another's name
