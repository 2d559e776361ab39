name: locomo
description: LoCoMo's categories 2 and 4, an F1 over Porter stems. It needs the stem extra.
reference:
  source: snap-research/LoCoMo, task_eval/evaluation.py
  version: 3eb6f2c585f5e1699204e3c3bdf7adc5c28cb376
  metrics: [f1]
steps:
  - lowercase
  - remove_punctuation
  - regex_replace: {id: remove_articles, pattern: '\b(?:a|an|the|and)\b', replacement: ' '}
  - stem_words
scoring: {empty_golds: keep, both_empty_f1: 0, no_golds: warn, round_f1: 3}
tests:
  match: [[running and hiking, runs hike]]
  differ: [[ran, run]]
