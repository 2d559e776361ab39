name: llm-reward
description: For training. As llm, but only one marked answer that does not hedge scores at all.
extends: llm
insert_after:
  remove_continuation:  # what is left by then is the model's own reply
    - require_one_answer
tests:
  match:
    - ['<think>Bergen?</think><answer>Oslo</answer>', Oslo]
    - ['The answer is 42, so \boxed{42}.', '42']
  differ:
    - [Oslo, Oslo]
    - ['<answer>Bergen</answer><answer>Oslo</answer>', Oslo]
    - ['<tool_response><answer>Oslo</answer></tool_response>', Oslo]
