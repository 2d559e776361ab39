name: kilt
description: KILT's downstream metrics. Its accuracy is strict_match.
reference:
  source: facebookresearch/KILT, kilt/eval_downstream.py
  version: 2664322b9a994be686e4c3a9e8f75a0b70927f22
  metrics: [exact_match, f1, strict_match]
extends: squad-v1
metrics: [strict_match]
scoring: {blank_predictions: zero, blank_golds: drop}
tests:
  match: [[., the]]
  differ: [['', the]]
