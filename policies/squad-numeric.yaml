name: squad-numeric
description: SQuAD's steps, but numbers compare by value. They keep their signs, bounds and units.
steps:
  # 10² stays apart from 102.
  - unicode_normalize: {form: NFKC, keep_values: true, keep_powers: true}
  - fold_dashes                                         # − is a minus sign
  - protect_addresses
  - protect_identifiers: {letters: false}               # Exhibit 10.10
  - protect_formulas: {factorials: false}               # x-y, [0,1)
  - numbers                                             # while the separators are still there
  - lowercase
  - fold_punctuation: {replacement: delete}             # as SQuAD does, but sparing numbers
  - remove_articles
  - collapse_whitespace
tests:
  match:
    - ['3.14', '3.140']
    - [1.5 million, '1,500,000']
    - [twenty-one, '21']
    - [50 percent, 50%]
    - [The Eiffel Tower., eiffel tower]
  differ:
    - ['1.5', '15']
    - ['-8', '8']
    - [$5, €5]
    - ['>30', '30']
    - ['007', '7']
