name: locomo-by-category
description: LoCoMo, with each row under the rule of its category.
reference:
  source: snap-research/LoCoMo, task_eval/evaluation.py
  version: 3eb6f2c585f5e1699204e3c3bdf7adc5c28cb376
  metrics: [f1]
select:
  by: category
  policies:
    1: locomo-multi-hop
    2: locomo
    3: locomo-open-domain
    4: locomo
    5:
      name: locomo-adversarial  # right if it says that the answer is not there
      steps: [lowercase]
      metrics:
        - phrase_match: {id: f1, phrases: &refusals [no information available, not mentioned]}
        - phrase_match: {id: exact_match, phrases: *refusals}
tests:
  match: [[Not mentioned, not mentioned]]
  differ: [[Oslo, Bergen]]
