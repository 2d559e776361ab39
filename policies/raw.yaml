name: raw
description: No steps, as the baseline for gains. It shows how much of a score is normalization.
steps: []
tests:
  match: [[Oslo, Oslo]]
  differ: [[oslo, Oslo], [Oslo., Oslo]]
