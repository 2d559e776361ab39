name: self-rag
description: Self-RAG's accuracy, for which a raw gold must be in the raw prediction.
reference:
  source: AkariAsai/self-rag, retrieval_lm/metrics.py
  version: 1fcdc420e48f50a7d7ab1ece5494221b93252e99
  metrics: [substring_match]
extends: raw
metrics: [substring_match]
scoring: {empty_golds: keep, no_golds: zero}
accept: {metric: substring_match}
tests:
  match: [[Oslo, Oslo]]
  differ: [[oslo, Oslo]]
