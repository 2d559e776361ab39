# Other releases differ: 0.3.100 compared sets of words and split as DROP does.
name: inspect
description: Inspect's exact() and f1(), with F1 rounded to two places.
reference:
  source: inspect-ai, inspect_ai/scorer/_classification.py
  version: 0.3.298
  metrics: [exact_match, f1]
steps:
  - casefold
  - split_like_inspect
  - numbers_as_floats: {finite_only: true}
  - remove_articles
  - collapse_whitespace
scoring:
  empty_golds: keep
  no_golds: zero
  round_f1: 2
  quirks: inspect
tests:
  match: [[(3.14), '3.140'], [a, A]]
  differ: [['-5', '5'], [the, A]]
