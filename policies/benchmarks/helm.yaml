name: helm
description: HELM's quasi_exact_match and f1_score, with F1 over sets of words.
reference:
  source: crfm-helm, helm/benchmark/metrics/evaluate_reference_metrics.py
  version: 0.5.16
  metrics: [exact_match, f1]
extends: squad-v1
scoring:
  overlap: set
  quirks: helm
tests:
  match: [[., '*']]
  differ: [['', '*']]
