name: lm-eval-gsm8k-flexible
description: The gsm8k task of lm-eval under flexible-extract, which takes the last number.
reference:
  source: lm-eval, lm_eval/tasks/gsm8k/gsm8k.yaml
  version: 0.4.13 (task version 3.0)
  metrics: [exact_match]
extract:
  - extract_pattern:
      id: extract_number
      pattern: '-?[$0-9.,]{2,}|-?[0-9]+'
      engine: re
      otherwise: '[invalid]'
steps:
  - regex_replace: {id: remove_commas_and_dollars, pattern: '[,$]', engine: re}
  - regex_replace: {id: remove_solution, pattern: '(?s)\A.*#### ', engine: re}
  - regex_replace: {id: remove_final_stop, pattern: '\.$', engine: re}
  - lowercase
scoring: {empty_golds: keep, no_golds: warn}
tests:
  match: [['So she makes $1,800.', "9 * 200 = 1800\n#### 1800"]]
  differ: [['18.00', '18'], ['18 or so...', '18']]
