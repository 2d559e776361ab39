name: search-r1-transcript
description: Search-R1 on the prompt and response together. It needs two answer tags.
reference:
  source: PeterGriffinJin/Search-R1, verl/utils/reward_score/qa_em.py
  version: a14dc3a4ffc6fe88c1e95038d9738e21ba3f7a06
  metrics: [exact_match, substring_match]
extends: search-r1
without: [last_answer_tag]
extract:
  # An empty tag is still an answer. The stop says so, and goes with the other punctuation.
  - regex_replace:
      id: mark_empty_tags
      pattern: '<answer>[\s\x1c-\x1f]*+\K(?=</answer>)'
      replacement: .
  - extract_pattern:
      id: last_answer_tag
      pattern: '(?s)<answer>(.*?)(?:</answer>|\Z(*SKIP)(*FAIL))'
      least: 2
      otherwise: ''
scoring: {emptied: zero, blank_predictions: zero}
tests:
  match:
    - [<answer>Beijing</answer> <answer>Lima</answer>, Lima]
    - ["<answer></answer><answer>\x1c</answer>", the]
  differ: [[<answer>Lima</answer>, Lima]]
