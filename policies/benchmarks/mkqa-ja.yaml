name: mkqa-ja
description: MKQA for Japanese.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: ja
extends: mkqa-ko
insert_after:
  remove_punctuation:
    - regex_replace: {id: space_characters, pattern: '\S', replacement: ' \g<0> ', engine: re}
tests:
  match: [[東京, 東 京]]
  differ: [[東京。, 東京]]
