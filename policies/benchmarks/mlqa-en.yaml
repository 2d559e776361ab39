name: mlqa-en
description: MLQA for English.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
extends: squad-v1
configure:
  remove_punctuation: {characters: both}
tests:
  match: [[“The Nile”, Nile]]
  differ: [[5€, '5']]
