name: search-r1
description: Search-R1 on the response alone, whose last answer tag counts.
reference:
  source: PeterGriffinJin/Search-R1, verl/utils/reward_score/qa_em.py
  version: a14dc3a4ffc6fe88c1e95038d9738e21ba3f7a06
  metrics: [exact_match, substring_match]
extends: squad-v1
extract:
  - extract_pattern:
      id: last_answer_tag
      # Once an opening tag is never closed, no later one is.
      pattern: '(?s)<answer>(.*?)(?:</answer>|\Z(*SKIP)(*FAIL))'
      otherwise: Beijing  # the original then finds the example in its own prompt
metrics: [substring_match]
scoring: {no_golds: zero, emptied: empty}
tests:
  match: [[<answer>Oslo</answer> <answer>Lima</answer>, Lima], [No idea, Beijing]]
  differ: [[Oslo, Oslo]]
