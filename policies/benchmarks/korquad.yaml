name: korquad
description: KorQuAD 1.0, with F1 over characters other than spaces.
reference:
  source: korquad/korquad.github.io, dataset/evaluate-v1.0.py
  version: 61d7d6682948375dd8f06ef27e788fd19982af38
  metrics: [exact_match, f1]
  language: ko
extends: squad-v1
without: [remove_articles]
before:
  - regex_replace:
      id: space_quotes_and_brackets
      pattern: '[''"<>()‘’\u3008-\u300b]'
      replacement: ' '
      engine: re
scoring:
  tokens: nonspace_characters
tests:
  match: [[《서울》, 서울]]
  differ: [[서울 시장, 서울시장]]
