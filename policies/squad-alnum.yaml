# Often mistaken for the official step. It erases every letter outside ASCII.
name: squad-alnum
description: SQuAD's steps, keeping only ASCII letters, digits and spaces.
extends: squad-official
without: [remove_punctuation]
insert_after:
  lowercase:
    - regex_replace: {id: keep_alphanumerics, pattern: '[^a-zA-Z0-9\s]', engine: re}
tests:
  match: [[“Oslo”, Oslo], [café, caf], [北京, 東京]]
  differ: [[well-known, well known]]
