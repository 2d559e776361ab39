name: financial
description: Has the name of a shipped policy, and every key that 0.2 added.
extends: squad-official
extract: [extract_tag]
extract_gold:
  - extract_pattern: {id: gold_after_marks, pattern: '#### (.*)'}
metrics:
  - anls: {threshold: 0.4}
  - substring_match: {id: found}
scoring: {golds: max_each, blank_predictions: zero, blank_golds: drop}
accept:
  metric: anls
  threshold: 0.8
  void: [hedges]
  absolute_tolerance: 0.05
  relative_tolerance: 0.001
tests:
  match: [[<answer>Oslo</answer>, 'So #### Oslo']]
  differ: [[Bergen, Oslo]]
  accept: [['3.1', '3.14', 'What is pi?']]
  reject: [[Lima, Oslo]]
