name: mlqa-vi
description: MLQA for Vietnamese.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: vi
extends: mlqa-hi
insert_after:
  remove_punctuation:
    - remove_words: {words: [của, là, cái, chiếc, những]}  # precomposed forms only
tests:
  match: [[chiếc xe, xe]]
  differ: [[má, ma]]
