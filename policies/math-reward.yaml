name: math-reward
description: As math, but strict enough for a training reward. Only one marked answer that does not hedge scores at all.
extends: math
insert_after:
  remove_continuation:  # what is left by then is the model's own reply
    - require_one_answer
tests:
  accept:
    - ['<think>Is it 3?</think>So \boxed{\frac{2}{4}}.', '0.5']
  reject:
    - ['4', '4']
    - ["First \\boxed{3}.\n\nThen again, \\boxed{4}.", '4']
