name: locomo-multi-hop
description: LoCoMo's category 1, which scores each part of the gold between commas.
reference:
  source: snap-research/LoCoMo, task_eval/evaluation.py
  version: 3eb6f2c585f5e1699204e3c3bdf7adc5c28cb376
  metrics: [f1]
extends: locomo
metrics:
  - part_f1: {id: f1, places: 3}
tests:
  match: [['cats, dogs', 'cat, dog']]
  differ: [[cats, 'cat, dog']]
