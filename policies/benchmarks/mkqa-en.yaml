name: mkqa-en
description: MKQA for English.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
extends: musique
scoring: {no_golds: empty}
tests:
  match: [[The Nile., Nile]]
  differ: [[“Nile”, Nile]]
