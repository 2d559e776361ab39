name: squad-spaced
description: SQuAD's steps, but punctuation becomes a space. Many tutorials do this.
extends: squad-official
configure:
  remove_punctuation: {replacement: space}
tests:
  match: [[well-known, well known], ['cats,dogs', cats dogs]]
  differ: [[U.S., US]]
