name: locomo-open-domain
description: LoCoMo's category 3, which cuts the gold at its first semicolon.
reference:
  source: snap-research/LoCoMo, task_eval/evaluation.py
  version: 3eb6f2c585f5e1699204e3c3bdf7adc5c28cb376
  metrics: [f1]
extends: locomo
extract_gold:
  - regex_replace: {id: cut_at_semicolon, pattern: '(?s);.*', engine: re}
tests:
  match: [[Likely, Likely; she said so]]
  differ: [[Likely; she said so, Likely]]
