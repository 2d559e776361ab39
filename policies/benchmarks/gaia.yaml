# Exact match reads the raw texts. The steps serve only the unofficial metrics.
name: gaia
description: GAIA, whose gold decides between a number, an ordered list and a text.
reference:
  source: huggingface/smolagents, examples/open_deep_research/scripts/gaia_scorer.py
  version: e3a5b8994b301983b91c0325546e9dc82eab8cf0
  metrics: [exact_match]
steps: [lowercase, remove_punctuation, collapse_whitespace]
metrics:
  - gaia_match: {id: exact_match}
scoring: {no_golds: warn}
tests:
  match: [[$17., '17'], [Sea Gull, seagull]]
  differ: [[17 km, '17'], ['1000', '1,000']]
