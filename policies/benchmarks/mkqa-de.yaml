name: mkqa-de
description: MKQA for German.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: de
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - remove_words: {words: [ein, eine, einen, einem, eines, einer, der, die, das, den, dem, des]}
tests:
  match: [[ein Oslo., Oslo]]
  differ: [[the Nile, Nile]]
