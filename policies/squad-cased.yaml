name: squad-cased
description: SQuAD's steps without lower-casing.
extends: squad-official
without: [lowercase]
insert_after:
  remove_punctuation:
    # Anywhere else, a capital A is more often a name or a grade than an article.
    - remove_words: {id: remove_leading_a, words: [A], where: leading}
    - remove_words: {id: remove_capital_articles, words: [The, An]}
tests:
  match: [[The White House, White House], [A Tale, Tale]]
  differ: [[US, us], [mg, Mg], [Vitamin A, Vitamin]]
