name: list-items
description: As list-answers, but every gold is a required item. An inner list holds an item's synonyms.
extends: list-answers
without: [items]
metrics: [required_items]
tests:
  match: [[Trinidad and Tobago, trinidad and tobago]]
  differ: [['tin, lead', tin]]
