name: musique
description: MuSiQue's answer metrics, which are SQuAD 2.0's with no gold dropped.
reference:
  source: StonyBrookNLP/musique, metrics/answer.py
  version: 922ac98f19a201998dbdae6d7f2887a5258dbdeb
  metrics: [exact_match, f1]
extends: squad-official
scoring: {empty_golds: keep, no_golds: warn}
tests:
  match: [[The Nile., Nile], ['', '*']]
  differ: [[well-known, well known]]
