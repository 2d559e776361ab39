name: lm-eval-triviaqa
description: The triviaqa task of lm-eval, which leaves whitespace alone.
reference:
  source: lm-eval, lm_eval/tasks/triviaqa/default.yaml
  version: 0.4.13 (task version 3.0)
  metrics: [exact_match]
extends: squad-v1
without: [remove_articles, collapse_whitespace]
tests:
  match: [[Fox., fox]]
  differ: [[fox ., fox], [the fox, fox]]
