name: mkqa-hu
description: MKQA for Hungarian.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: hu
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [a, az, egy]}
tests:
  match: [[a Oslo., Oslo]]
  differ: [[the Nile, Nile]]
