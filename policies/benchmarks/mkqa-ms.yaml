name: mkqa-ms
description: MKQA for Malay.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: ms
extends: mkqa-ko
tests:
  match: [[Oslo., oslo]]
  differ: [[the Nile, Nile]]
