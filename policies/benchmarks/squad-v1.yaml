name: squad-v1
description: SQuAD 1.1, which keeps golds that normalize to nothing.
reference:
  source: huggingface/evaluate, metrics/squad/compute_score.py
  version: a7dd338386a4fae9a1767e05eb9ef9479513d9e8
  metrics: [exact_match, f1]
extends: squad-official
scoring:
  empty_golds: keep
  both_empty_f1: 0
  no_golds: warn
tests:
  match: [[The Eiffel Tower., eiffel tower], ['', '*']]
  differ: [[well-known, well known]]
