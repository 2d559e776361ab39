name: lighteval-exact
description: lighteval's em and f1, which only trim.
reference:
  source: lighteval, lighteval/metrics/metrics_sample.py
  version: 0.13.0
  metrics: [exact_match, f1]
steps: [trim_whitespace]
scoring: {overlap: set, quirks: lighteval, empty_golds: keep, both_empty_f1: 0, no_golds: warn}
tests:
  match: [[' Oslo', Oslo]]
  differ: [[oslo, Oslo], [Oslo., Oslo]]
