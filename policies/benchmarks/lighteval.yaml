name: lighteval
description: lighteval 0.10's quasi_exact_match and f1_score_quasi.
reference:
  source: lighteval, lighteval/metrics/normalizations.py
  version: 0.10.0
  metrics: [exact_match, f1]
extends: squad-v1
insert_after:
  lowercase:
    - regex_replace: {id: split_at_hyphens, pattern: '[-]', replacement: ' ', engine: re}
  remove_punctuation: [numbers_as_floats]
scoring: {overlap: set, quirks: lighteval}
tests:
  match: [['3.14', '314'], ['007', '7']]
  differ: [['5.0', '5']]
