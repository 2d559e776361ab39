# The choices in which real scorers differ. A scorer is one option of each, joined in this order.
# The first option of each is SQuAD's. An option holds keys of a policy file; its `metrics` may read
# normalized texts only. A choice with `moves` can change no other metric. An option's `early`
# steps run ahead of those for punctuation.
most_departures: 4
choices:
  answer:
    options:
      whole text: {}
      first line: {extract: [extract_first_line]}
      answer tag: {extract: [extract_tag]}
  case:
    options:
      lowered: {steps: [lowercase]}
      kept: {}
  punctuation:
    options:
      ASCII deleted: {steps: [remove_punctuation]}
      kept: {}
      ASCII spaced: {steps: [remove_punctuation: {replacement: space}]}
      ASCII and Unicode deleted: {steps: [remove_punctuation: {characters: both}]}
      ASCII and Unicode spaced:
        steps: [remove_punctuation: {characters: both, replacement: space}]
      Unicode deleted: {steps: [remove_punctuation: {characters: unicode}]}
      Unicode spaced: {steps: [remove_punctuation: {characters: unicode, replacement: space}]}
      only .,!? deleted: {steps: [remove_punctuation: {only: '.,!?'}]}
      only .,!? spaced: {steps: [remove_punctuation: {only: '.,!?', replacement: space}]}
      non-word deleted: {steps: [remove_punctuation: {characters: non_word}]}
      non-word spaced: {steps: [remove_punctuation: {characters: non_word, replacement: space}]}
      all but a-z and 0-9 deleted:
        steps: [remove_punctuation: {characters: non_ascii_alphanumeric}]
      all but a-z and 0-9 spaced:
        steps: [remove_punctuation: {characters: non_ascii_alphanumeric, replacement: space}]
  articles:
    options:
      removed: {steps: [remove_articles, collapse_whitespace]}
      kept: {steps: [collapse_whitespace]}
      removed before punctuation: {early: [remove_articles], steps: [collapse_whitespace]}
      removed as whole tokens: {steps: [remove_articles: {whole: tokens}, collapse_whitespace]}
  tokens:
    moves: [f1, precision, recall]
    options:
      multisets: {}
      sets: {scoring: {overlap: set}}
  gold:
    options:
      the best: {}
      the first: {scoring: {golds: first}}
  emptied golds:
    options:
      dropped: {}
      kept: {scoring: {empty_golds: keep}}
  exact match:
    moves: [exact_match]
    options:
      equality: {}
      containment: {metrics: [contains: {id: exact_match}]}
      substring: {metrics: [substring_match: {id: exact_match}]}
      substring either way: {metrics: [substring_overlap: {id: exact_match, empty: inside}]}

# A scorer made for one of these languages fits data whose questions and golds have its signs.
languages:
  ar: '\p{Arabic}'
  da: '\b(?:hvad|hvem|hvor|og)\b'
  de: '\b(?:der|das|und|wer|wie|welche)\b'
  es: '¿|\b(?:del|los|las|quién|qué)\b'
  fi: '\b(?:mikä|kuka|milloin|missä)\b'
  fr: '\b(?:les|des|est|qui|quel|quelle)\b'
  he: '\p{Hebrew}'
  hi: '\p{Devanagari}'
  hu: '\b(?:az|és|hány|mikor|melyik)\b'
  it: '\b(?:chi|che|della|quale|il)\b'
  ja: '[\p{Hiragana}\p{Katakana}]'
  km: '\p{Khmer}'
  ko: '\p{Hangul}'
  ms: '\b(?:yang|siapa|apakah|bilakah)\b'
  nl: '\b(?:het|een|welke|hoeveel)\b'
  'no': '\b(?:hva|hvem|hvor|og)\b'
  pl: '\b(?:kto|się|jest|kiedy|gdzie)\b'
  pt: '\b(?:quem|qual|onde|são|foi)\b'
  ru: '\p{Cyrillic}'
  sv: '\b(?:och|vem|vad|när)\b'
  th: '\p{Thai}'
  tr: '[ğış]'
  vi: '[ơưđ]'
  zh: '\p{Han}'
