name: multiple-choice
description: For multiple choice, where exact match is the accuracy. Extracts the chosen letter or letters, in any order.
# As llm does, then the letters. Not its steps, to which A is an article.
extract:
  - fold_spaces
  - extract_last_turn
  - remove_reasoning
  - remove_tool_use
  - remove_continuation
  - extract_json: {keys: [final_answer, answer, correct_answer, answers, choice, option]}
  - extract_tag
  - extract_boxed
  - remove_markdown
  - extract_final_answer
  - extract_choice  # for more than ten options, configure its `letters`
extract_gold:
  - extract_choice: {id: extract_gold_choice}  # golds come as (B), b, AC or "B) Lima"
steps:
  - casefold
  - collapse_whitespace
tests:
  match:
    - ['A patient like this needs fluids. Answer: C', C]
    - ['B is wrong, so I pick C.', (C)]
    - ['Answer: D and B', BD]
  differ:
    - [A patient needs fluids., A]
    - [Either A or B., B]
    - ['Answer: A, C', A]
