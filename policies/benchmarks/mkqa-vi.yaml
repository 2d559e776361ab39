name: mkqa-vi
description: MKQA for Vietnamese.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: vi
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [của, là, cái, chiếc, những]}
tests:
  match: [[của Oslo., Oslo]]
  differ: [[the Nile, Nile]]
