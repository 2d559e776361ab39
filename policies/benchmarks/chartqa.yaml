name: chartqa
description: ChartQA's relaxed accuracy, which allows a number 5% off.
reference:
  source: google-research/pix2struct, pix2struct/metrics.py
  version: 945f27e936c9464d9d7c133f1bd1f4f383be9e99
  metrics: [relaxed_accuracy]
steps: [lowercase]
metrics: [relaxed_accuracy]
scoring: {empty_golds: keep, no_golds: warn}
accept: {metric: relaxed_accuracy}
tests:
  match: [[OSLO, Oslo]]
  differ: [[' Oslo', Oslo]]
