name: raw
description: No steps. The baseline that shows how much of a score is normalization.
steps: []
tests:
  match: [[Oslo, Oslo]]
  differ: [[oslo, Oslo], [Oslo., Oslo]]
