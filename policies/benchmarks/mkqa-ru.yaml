name: mkqa-ru
description: MKQA for Russian.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: ru
extends: mkqa-ko
tests:
  match: [[Oslo., oslo]]
  differ: [[the Nile, Nile]]
