name: mkqa-it
description: MKQA for Italian.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
  language: it
extends: mkqa-ko
insert_after:
  remove_punctuation:
    # The original needs no word edge after an article, and so cuts the front off other words.
    - regex_replace:
        id: remove_prefixes
        pattern: '\b(?:il|lo|la|i|gli|le|del|dei|degli|uno|una|un)'
        replacement: ' '
        engine: re
tests:
  match: [[isola, sola]]
  differ: [[della casa, casa]]
