name: flashrag
description: FlashRAG's metrics. Its acc, or sub-EM, is substring_match.
reference:
  source: RUC-NLPIR/FlashRAG, flashrag/evaluator/metrics.py
  version: 1ee524901aa3daf009f97b7a31e7a1b58eee8206
  metrics: [exact_match, f1, precision, recall, substring_match]
extends: 2wikimultihopqa
metrics: [substring_match]
scoring: {no_golds: zero}
tests:
  match: [[The Nile., Nile]]
  differ: [[I do not know, 'no']]
