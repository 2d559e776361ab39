name: mlqa-de
description: MLQA for German.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: de
extends: mlqa-hi
insert_after:
  remove_punctuation:
    - remove_words:
        words: [ein, eine, einen, einem, eines, einer, der, die, das, den, dem, des]
tests:
  match: [[„Der Rhein“, Rhein]]
  differ: [[Straße, Strasse]]
