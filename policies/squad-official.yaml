# The default. Its behaviour is pinned for good.
name: squad-official
description: The four steps of the official SQuAD evaluation script.
reference:
  source: rajpurkar/SQuAD-explorer, evaluate-v2.0.py
  version: eee5fdbf62f8613a7812b03419e6b29617b74fd1
  metrics: [exact_match, f1]
steps:
  - lowercase
  - remove_punctuation
  - remove_articles
  - collapse_whitespace
tests:
  match:
    - [The Eiffel Tower., eiffel tower]
    - ['15', '1.5']  # wrong, but official
  differ:
    - [another, other]
    - [well-known, well known]
