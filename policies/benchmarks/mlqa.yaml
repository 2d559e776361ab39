name: mlqa
description: MLQA, with each row under the policy of its lang.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
select:
  by: lang
  policies:
    ar: mlqa-ar
    de: mlqa-de
    en: mlqa-en
    es: mlqa-es
    hi: mlqa-hi
    vi: mlqa-vi
    zh: mlqa-zh
tests:
  match: [[Oslo., oslo]]
  differ: [[Oslo, Bergen]]
