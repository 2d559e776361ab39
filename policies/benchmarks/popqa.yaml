name: popqa
description: PopQA's accuracy, which looks for three spellings of a gold.
reference:
  source: AlexTMallen/adaptive-retrieval, run_model.py
  version: 2b70c1ea7db206be429e90b6dbaf850f4514c5ec
  metrics: [substring_match]
extends: self-rag
configure:
  substring_match: {also: [lowercase, capitalized]}
tests:
  match: [[Oslo, Oslo]]
  differ: [[New York, new york]]
