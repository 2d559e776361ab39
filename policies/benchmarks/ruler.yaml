name: ruler
description: RULER's string matches, of any gold for QA and of all golds for its other tasks.
reference:
  source: NVIDIA/RULER, scripts/eval/synthetic/constants.py
  version: c3f5e3b4f87f97e048793bb510a3a6b19a46bf3a
  metrics: [substring_match, substring_recall]
extract:
  - regex_replace: {id: controls_as_line_feeds, pattern: '[\x00-\x1f]', replacement: "\n", engine: re}
  - trim_whitespace
steps: [lowercase]
metrics: [substring_match, substring_recall]
scoring: {empty_golds: keep, no_golds: warn, emptied: empty}
accept: {metric: substring_match}
tests:
  match: [[' OSLO', Oslo]]
  differ: [["a\tb", "a\tb"]]
