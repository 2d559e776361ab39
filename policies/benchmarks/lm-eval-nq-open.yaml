name: lm-eval-nq-open
description: The nq_open task of lm-eval, which drops articles before lower-casing.
reference:
  source: lm-eval, lm_eval/tasks/nq_open/nq_open.yaml
  version: 0.4.13 (task version 4.0)
  metrics: [exact_match]
extends: lm-eval-triviaqa
before:
  - regex_replace: {id: remove_articles, pattern: '\b(?:The|the|An|an|A|a) ', engine: re}
tests:
  match: [[The fox, fox]]
  differ: [[THE fox, the fox], [fox ., fox]]
