name: drop
description: DROP, which aligns spans and gives nothing for a wrong number.
reference:
  source: allenai/allennlp-models, allennlp_models/rc/tools/drop.py
  version: b1f372248c17ad12684d344955fbcd98e957e77e
  metrics: [exact_match, f1]
steps:
  - lowercase
  - split_like_drop
  - numbers_as_floats
  - remove_articles
  - collapse_whitespace
scoring:
  overlap: set
  empty_golds: keep
  no_golds: warn
  quirks: drop
tests:
  match: [['1,000', '1000.0'], ['-5', '5']]
  differ: [['3.14.', '3.14']]
