name: llm-reward
description: As llm, but strict enough for a training reward. Only one marked answer that does not hedge scores at all.
extends: llm
insert_after:
  remove_continuation:  # what is left by then is the model's own reply
    - require_one_answer
accept:
  # If one of these guards refuses the answer, EM and F1 are 0 too.
  void: [yes_no, choices, refusals, negation, withdrawals, hedges, guesses, workings, formulas,
         extra_values, order]
tests:
  match:
    - ['<think>Bergen?</think><answer>Oslo</answer>', Oslo]
    - ['The answer is 42, so \boxed{42}.', '42']
  differ:
    - [Oslo, Oslo]
    - ['<answer>Bergen</answer><answer>Oslo</answer>', Oslo]
    - ['<tool_response><answer>Oslo</answer></tool_response>', Oslo]
  reject:
    - ['<answer>Oslo, Bergen</answer>', Oslo]
