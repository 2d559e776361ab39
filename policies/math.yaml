name: math
description: For maths problems, whose answers it compares by value. Extracts as llm does.
extract:
  - fold_spaces
  - extract_last_turn
  - remove_reasoning
  - remove_tool_use
  - remove_continuation
  - extract_json
  - extract_tag
  - extract_boxed
  - remove_markdown
  - extract_final_answer
extract_gold:
  - extract_boxed: {id: extract_boxed_gold}  # the golds of MATH and GSM8K are worked solutions
steps:
  - fold_formula
accept:
  tolerate: [equal_values]
tests:
  match:
    - ['So it is \boxed{\dfrac{1}{2}}.', '$\frac12$']
    - ["1,000 + 200 = 1,200\n#### 1,200", '1200']
  differ:
    - ['\boxed{2^{n}-1}', '2^{n-1}']
    - ['\boxed{X}', x]
  accept:
    - ['\boxed{\sqrt{12}}', '2\sqrt{3}']
    - ['\boxed{x = 0.5}', '\frac{1}{2}']
    - ['\boxed{1 < x \le 3}', '(1, 3]']
  reject:
    - ['\boxed{0.333333}', '\frac{1}{3}']
    - ['\boxed{(2, 1)}', '(1, 2)']
    - ['\boxed{3} or \boxed{4}', '4']
