# It has no language step, so the other languages extend it.
name: mlqa-hi
description: MLQA for Hindi.
reference:
  source: facebookresearch/MLQA, mlqa_evaluation_v1.py
  version: 24bf470b2e68f2bfb93b2fd31c370bb8ee18d9ed
  metrics: [exact_match, f1]
  language: hi
extends: mlqa-en
without: [remove_articles]
tests:
  match: [[नदी।, नदी]]
  differ: [[the Nile, Nile]]
