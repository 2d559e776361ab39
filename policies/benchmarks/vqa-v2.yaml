name: vqa-v2
description: VQA v2's accuracy, by how many annotators agree.
reference:
  source: GT-Vision-Lab/VQA, PythonEvaluationTools/vqaEvaluation/vqaEval.py
  version: a013f0043c1e2cdc995922dfe257f7149aa9af06
  metrics: [vqa_accuracy]
steps:
  - fold_like_vqa: {python2: true}
metrics:
  - vqa_accuracy: {verbatim_if_unanimous: true}
scoring: {empty_golds: keep, no_golds: zero}
accept: {metric: vqa_accuracy}
tests:
  match: [[Two., '2'], [dont, don't]]
  differ: [[im, I'm]]
