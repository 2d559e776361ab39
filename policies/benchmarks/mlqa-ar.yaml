name: mlqa-ar
description: MLQA for Arabic.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: ar
extends: mlqa-hi
insert_after:
  remove_punctuation:
    # The article's two letters go wherever they stand, inside words too.
    - regex_replace: {id: remove_al, pattern: 'ال', replacement: ' ', engine: re}
tests:
  match:
    - - المدينة
      - مدينة
  differ: [[the Nile, Nile]]
