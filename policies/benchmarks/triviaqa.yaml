name: triviaqa
description: TriviaQA, where punctuation becomes a space.
reference:
  source: mandarjoshi90/triviaqa, evaluation/triviaqa_evaluation.py
  version: ca43b5820b107f3970cf4b7d67f7db7a98117b79
  metrics: [exact_match, f1]
extends: squad-v1
configure:
  remove_punctuation: {replacement: space}
insert_after:
  remove_punctuation:
    - regex_replace: {id: space_apostrophes, pattern: '[‘’´]', replacement: ' ', engine: re}
tests:
  match: [[U.S.A., u s], [O’Neill, o neill]]
  differ: [['1,000', '1000']]
