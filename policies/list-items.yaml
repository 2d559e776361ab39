name: list-items
description: As list-answers, but every gold is a required item, and an inner list its synonyms.
extends: list-answers
without: [items]
metrics: [required_items]
tests:
  match: [[Trinidad and Tobago, trinidad and tobago]]
  differ: [['tin, lead', tin]]
