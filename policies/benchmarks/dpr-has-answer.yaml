name: dpr-has-answer
description: DPR's test of whether a passage holds a gold. Read `contains`.
reference:
  source: facebookresearch/DPR, dpr/data/qa_validation.py
  version: a31212dc0a54dfa85d8bfa01e1669f149ac832b7
  metrics: [contains]
steps:
  - unicode_normalize: {form: NFD}
  # The original takes these classes from `regex` too.
  - regex_replace: {id: space_separators, pattern: '[\p{Z}\p{C}]+', replacement: ' '}
  - regex_replace: {id: space_symbols, pattern: '[^\p{L}\p{N}\p{M} ]', replacement: ' \g<0> '}
  - lowercase
  - collapse_whitespace
scoring:
  empty_golds: keep
  no_golds: zero
  quirks: dpr
tests:
  match: [[U.S., u . s .]]
  differ: [[U.S., US], [the Nile, Nile]]
