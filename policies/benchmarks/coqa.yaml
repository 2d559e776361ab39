name: coqa
description: CoQA, which averages over the golds left out one at a time.
reference:
  source: stanfordnlp/coqa-baselines, scripts/evaluate-v1.0.py
  version: 693d05b39dc036a8ad4ef0f00e4e6068aafa9d02
  metrics: [exact_match, f1]
extends: squad-official
scoring:
  empty_golds: keep
  no_golds: warn
  golds: leave_one_out
tests:
  match: [[The garden., garden]]
  differ: [[in the garden, garden]]
