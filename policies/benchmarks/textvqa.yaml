name: textvqa
description: TextVQA's accuracy, by how many annotators agree.
reference:
  source: facebookresearch/mmf, mmf/utils/m4c_evaluators.py
  version: b0ffc7fba39f210f833c127362146aec01a2f259
  metrics: [vqa_accuracy]
steps:
  - lowercase
  - regex_replace: {id: remove_commas_and_question_marks, pattern: '[,?]', engine: re}
  - regex_replace: {id: detach_possessives, pattern: "'s", replacement: " 's", engine: re}
  - fold_like_vqa
metrics: [vqa_accuracy]
scoring: {empty_golds: keep, no_golds: zero}
accept: {metric: vqa_accuracy}
tests:
  match: [[Two., '2']]
  differ: [[hes, he's]]
