name: longbench-triviaqa
description: LongBench's TriviaQA, which scores the first line alone.
reference:
  source: THUDM/LongBench, LongBench/metrics.py
  version: 2e00731f8d0bff23dc4325161044d0ed8af94c1e
  metrics: [f1]
extends: longbench
extract:
  # Only line feeds are skipped, so a line of spaces is a blank answer.
  - extract_pattern: {id: first_line, pattern: '\A\n*([^\n]*)', engine: re}
tests:
  match: [["\nNile\nNext question", Nile]]
  differ: [[" \nNile", Nile]]
