name: stored-parent
description: Uses every key that a policy without a parent can have.
reference: {source: an invented scorer, version: '1', metrics: [exact_match]}
extract:
  - extract_pattern: {pattern: '=> (.*)'}
steps:
  - aliases: {file: aliases.csv}
  - lowercase
  - remove_punctuation
  - remove_words: {id: fillers, words: [um]}
  - collapse_whitespace
scoring: {overlap: set, no_answer: [unknown]}
accept: {metric: recall, threshold: 0.5, tolerate: [stop_words], guards: [numbers]}
