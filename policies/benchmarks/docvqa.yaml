name: docvqa
description: DocVQA's ANLS, as lmms-eval computes it.
reference:
  source: EvolvingLMMs-Lab/lmms-eval, lmms_eval/api/metrics.py
  version: 75571cfe0fa36ca5ec2e6aa2bb268f9d38295af3
  metrics: [anls]
steps: [lowercase, collapse_whitespace]
metrics:
  - anls: {inclusive: true, lengths: lmms-eval}
scoring: {empty_golds: keep, no_golds: warn}
tests:
  match: [[' New  York', new york]]
  differ: [[Oslo., Oslo]]
