name: nq-open
description: Natural Questions (open), which decomposes accents but keeps them.
reference:
  source: google-research/language, language/orqa/utils/eval_utils.py
  version: 865fae65f63ef7e6b2989d4ff8b47f61750415a8
  metrics: [exact_match]
extends: squad-v1
before:
  - unicode_normalize: {form: NFD}
tests:
  match: [[café, "cafe\u0301"]]
  differ: [[café, cafe]]
