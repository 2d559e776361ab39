# Alone it knows no mark. tests/policies/test_llm_reward.py has it ahead of the steps that do.
- changes:
    <answer>Oslo</answer>: ''
  leaves: ['']
