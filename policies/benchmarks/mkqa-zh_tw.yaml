name: mkqa-zh_tw
description: MKQA for traditional Chinese.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: zh_tw
extends: mkqa-ja
tests:
  match: [[ab, a b]]
  differ: [[ab。, ab]]
