name: squad-nfkc
description: SQuAD's steps after Unicode NFKC. That folds widths and ligatures.
extends: squad-official
before:
  - unicode_normalize: {form: NFKC}
tests:
  match: [[ﬁnal, final], [ＡＢＣ, abc]]
  differ: [[cafe, café]]
