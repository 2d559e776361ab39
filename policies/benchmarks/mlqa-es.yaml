name: mlqa-es
description: MLQA for Spanish.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: es
extends: mlqa-hi
insert_after:
  remove_punctuation:
    - remove_words: {words: [un, una, unos, unas, el, la, los, las]}
tests:
  match: [['¿La isla?', isla]]
  differ: [[río, rio]]
