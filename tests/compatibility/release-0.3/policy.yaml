description: Has every key that 0.3 added, and only rules that never change.
extends: squad-official
before:
  - protect: {pattern: '[A-Z]{2}-\d+'}
insert_before:
  remove_punctuation:
    - include: shared-steps.yaml
tests:
  match: [[Oslo Town, oslo city], [Bergen, Bjorgvin]]
  known_failures: [[Bergen, Bjorgvin]]
  file: tests.csv
