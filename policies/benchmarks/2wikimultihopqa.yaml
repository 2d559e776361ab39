name: 2wikimultihopqa
description: 2WikiMultihopQA's answer metrics, each with its own best gold.
reference:
  source: Alab-NII/2wikimultihop, 2wikimultihop_evaluate_v1.1.py
  version: 13800e5be57df1b4040b9b1588c6c811779e69e9
  metrics: [exact_match, f1, precision, recall]
extends: hotpotqa
scoring: {golds: max_each}
tests:
  match: [[Yes., 'yes']]
  differ: [[yes it is, 'yes']]
