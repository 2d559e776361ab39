name: list-answers
description: For answers that are lists, in any order. Exact match is the same set of items.
extends: llm
metrics: [items]
# A list is right only if it is whole, so llm's verdict on sentences is switched off.
accept: {metric: exact_match, threshold: 1, tolerate: [], guards: []}
tests:
  match:
    - ['zinc, iron and tin', 'iron, tin, zinc']
    - ["1. Red\n2. Green", 'green; red']
  differ:
    - ['New York, Jersey', 'New Jersey, York']
    - ['red, green', 'red, green, blue']
