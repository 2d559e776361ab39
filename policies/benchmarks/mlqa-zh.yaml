name: mlqa-zh
description: MLQA for Chinese.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: zh
extends: mlqa-hi
insert_after:
  remove_punctuation:
    - regex_replace:
        id: space_han_characters
        pattern: '[\u4e00-\u9fa5]'
        replacement: ' \g<0> '
        engine: re
tests:
  match: [[《北京》, 北 京]]
  differ: [[北京, 東京]]
