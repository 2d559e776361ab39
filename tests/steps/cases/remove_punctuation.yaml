- changes:
    U.S.: US
    $5+: '5'
    well-known: wellknown
  leaves: [“Oslo”, 1914–18]
  merges:
  - ['1.5', '15']
  - ['-8', '8']
  - [C++, C]
- options: {characters: unicode, replacement: space}
  changes:
    “Oslo”—x: ' Oslo  x'
  leaves: [$5+]
- options: {characters: both, keep: .}
  changes:
    “$1.5”: '1.5'
  leaves: ['3.14']
- options: {characters: non_word}
  changes: {“a_b” ©é: a_b é}
- options: {characters: non_alphanumeric, keep: .}
  changes: {a_b. ©é: ab. é}
- options: {characters: non_ascii_alphanumeric, replacement: space}
  changes: {Aéb: A b}
  merges: [[北京, 東京]]
- options: {only: '.。'}
  changes: {C++.。: C++}
- options: {also: ’}
  changes: {a’b.: ab}
