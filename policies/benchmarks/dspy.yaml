name: dspy
description: DSPy's answer_exact_match and F1, which equal those of nq-open.
reference:
  source: dspy, dspy/evaluate/metrics.py
  version: 3.5.1
  metrics: [exact_match, f1]
extends: nq-open
tests:
  match: [[café, "cafe\u0301"]]
  differ: [[café, cafe]]
