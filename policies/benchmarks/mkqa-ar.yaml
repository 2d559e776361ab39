name: mkqa-ar
description: MKQA for Arabic.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: ar
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - regex_replace: {id: remove_al, pattern: 'ال', replacement: ' ', engine: re}
tests:
  match: [[ال Oslo, Oslo]]
  differ: [[the Nile, Nile]]
