name: ruler-any
description: RULER's QA tasks, which ask for any gold.
reference:
  source: NVIDIA/RULER, scripts/eval/synthetic/constants.py
  version: c3f5e3b4f87f97e048793bb510a3a6b19a46bf3a
  metrics: [string_match]
extends: ruler
metrics:
  # ruler-all gives its metric the same name, so that an average over tasks takes each one's own.
  - substring_match: {id: string_match}
accept: {metric: string_match}
tests:
  match: [[' OSLO', Oslo]]
  differ: [["a\tb", "a\tb"]]
