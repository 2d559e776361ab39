name: jsquad
description: JSQuAD, with F1 over characters, spaces included.
reference:
  source: yahoojapan/JGLUE, fine-tuning/patch/transformers-4.9.2_jglue-1.3.0.patch
  version: 6f071c09316baae89c3d083a90985b4b1cb9968c
  metrics: [exact_match, f1]
  language: ja
steps:
  - lowercase
  # The look-behind changes no result; it keeps the time linear.
  - regex_replace: {id: strip_final_stops, pattern: '(?<!。)。++\Z', engine: re}
  - collapse_whitespace
scoring:
  tokens: characters
tests:
  match: [[東京。, 東京]]
  differ: [['東京。 ', 東京], [「東京」, 東京]]
