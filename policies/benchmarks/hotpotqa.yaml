# The original takes one gold. With several, this takes the best.
name: hotpotqa
description: HotpotQA's answer metrics, with no partial credit for yes and no.
reference:
  source: hotpotqa/hotpot, hotpot_evaluate_v1.py
  version: 3635853403a8735609ee997664e1528f4480762a
  metrics: [exact_match, f1]
extends: squad-v1
scoring:
  closed_answers: ['yes', 'no', noanswer]
tests:
  match: [[Yes., 'yes']]
  differ: [[no answer, no-answer]]
