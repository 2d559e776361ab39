# Often mistaken for the official step. It keeps the underscore and drops combining marks.
name: squad-wordchars
description: SQuAD's steps, keeping only word characters and spaces.
extends: squad-official
without: [remove_punctuation]
insert_after:
  lowercase:
    - regex_replace: {id: keep_word_characters, pattern: '[^\w\s]', engine: re}
tests:
  match: [[“Oslo”, Oslo]]
  differ: [[snake_case, snakecase], [北京, 東京]]
