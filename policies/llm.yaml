name: llm
description: For model output, from which it extracts the final answer. It then applies open-domain, and judges sentences.
extends: open-domain
# For the prediction only. A step that finds nothing to do passes the text on.
extract:
  - fold_spaces
  # What is not the model's own reply goes first.
  - extract_last_turn
  - remove_reasoning
  - remove_tool_use
  - remove_continuation  # so that the answer to a made-up question is not the last answer
  # Of the marked answers the last wins, whichever of these steps reads it.
  - extract_json
  - extract_tag
  - extract_boxed
  - remove_markdown      # ahead of the lead-ins, which are often bold
  - extract_final_answer
before:
  - fold_latex           # golds hold LaTeX too
# The yes/no verdict, for answers in sentences: half of some gold's words must be there.
# It changes neither EM nor F1. `normeval calibrate` compares it with people's verdicts.
accept:
  metric: recall
  threshold: 0.5
  tolerate: [stop_words, word_forms, demonyms, spelling, number_forms, rounding, partial_dates,
             initials, spacing, escapes, unspaced_scripts, asides, generic_words,
             conversions, same_yes_no, same_choice]
  guards: [yes_no, choices, refusals, negation, withdrawals, hedges, numbers, workings, formulas,
           opposites, order, identifiers, doses, lists, names, question_words]
tests:
  match:
    - ['<think>Bergen?</think>Oslo', Oslo]
    - ['So it is \boxed{42}.', forty-two]
    - ["Let me see.\n**Final answer:** Oslo", Oslo]
  differ:
    - [<think>Oslo, Oslo]
    - ["Bergen\nQ: Capital?\nA: Oslo", Oslo]
    - [anywhere but Oslo, Oslo]
