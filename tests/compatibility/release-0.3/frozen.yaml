sha: 6d26f546
frozen: {signature: 'normeval:0.3|policy:policy|sha:6d26f546|unicode:14.0|regex:2026.12.28'}
name: policy
description: Has every key that 0.3 added, and only rules that never change.
steps:
- protect: {pattern: '[A-Z]{2}-\d+'}
- lowercase
- replace_text:
    table: {town: city}
    whole: words
- remove_punctuation
- remove_articles
- collapse_whitespace
tests:
  match:
  - [Oslo Town, oslo city]
  - [Bergen, Bjorgvin]
  known_failures:
  - [Bergen, Bjorgvin]
