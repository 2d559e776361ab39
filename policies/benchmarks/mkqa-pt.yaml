name: mkqa-pt
description: MKQA for Portuguese.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: pt
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [o, a, os, as, um, uma, uns, umas]}
tests:
  match: [[o Oslo., Oslo]]
  differ: [[the Nile, Nile]]
