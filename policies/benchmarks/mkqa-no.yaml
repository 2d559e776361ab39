name: mkqa-no
description: MKQA for Norwegian.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: 'no'
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [en, et, ei]}
tests:
  match: [[en Oslo., Oslo]]
  differ: [[the Nile, Nile]]
