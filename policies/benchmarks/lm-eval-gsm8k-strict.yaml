name: lm-eval-gsm8k-strict
description: 'The gsm8k task of lm-eval under strict-match, which takes the number after ####.'
reference:
  source: lm-eval, lm_eval/tasks/gsm8k/gsm8k.yaml
  version: 0.4.13 (task version 3.0)
  metrics: [exact_match]
extends: lm-eval-gsm8k-flexible
configure:
  extract_number: {pattern: '#### (-?[0-9.,]+)', occurrence: first}
tests:
  match: [['So #### 18. Or 19', '18']]
  differ: [['18', '18'], ['#### $18', '18']]
