name: longbench
description: LongBench's English QA tasks, whose F1 is SQuAD 1.1's.
reference:
  source: THUDM/LongBench, LongBench/metrics.py
  version: 2e00731f8d0bff23dc4325161044d0ed8af94c1e
  metrics: [f1]
extends: squad-v1
scoring: {no_golds: zero}
tests:
  match: [[The Nile., Nile]]
  differ: [["Nile\nNext question", Nile]]
