name: docvqa-pix2struct
description: DocVQA's ANLS, as Pix2Struct computes it.
reference:
  source: google-research/pix2struct, pix2struct/metrics.py
  version: 945f27e936c9464d9d7c133f1bd1f4f383be9e99
  metrics: [anls]
steps: [lowercase]
metrics: [anls]
scoring: {empty_golds: keep, no_golds: warn}
tests:
  match: [[OSLO, Oslo]]
  differ: [[' Oslo', Oslo]]
