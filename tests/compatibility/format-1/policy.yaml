name: stored
extends: parent.yaml
before: [{unicode_normalize: {form: NFKC}}]
after: [{regex_replace: {pattern: 'colour', replacement: color, engine: re}}]
configure: {remove_punctuation: {keep: .}}
insert_after: {fillers: [remove_articles]}
without: [fillers]
scoring: {round_f1: 3}
tests:
  match: [[so => NYC, New York], [the Colour, color]]
  differ: [['1.5', '15']]
