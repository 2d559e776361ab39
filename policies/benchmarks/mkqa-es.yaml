name: mkqa-es
description: MKQA for Spanish.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: es
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [un, una, unos, unas, el, la, los, las]}
tests:
  match: [[un Oslo., Oslo]]
  differ: [[the Nile, Nile]]
