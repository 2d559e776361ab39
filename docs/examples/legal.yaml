extends: open-domain
tests: {file: legal.jsonl}
configure:
  aliases: {file: legal-terms.csv}
insert_before:
  aliases:
    - replace_text: {table: {Art.: Article, A/S: AS, F. 2d: F.2d, F. 3d: F.3d}}
    - roman_numerals: {after: [article, section, schedule, title]}
  remove_articles:
    - replace_text: {id: singular, whole: words, table: {days: day, months: month, years: year}}
before:
  - regex_replace:
      id: phone_number
      pattern: '(?<![\w.-])(?:\+1[ .-]?)?\(?(\d{3})\)?[ .-]?(\d{3})[ .-]?(\d{4})\b'
      replacement: '\1-\2-\3'
insert_after:
  numbers:  # "thirty (30)" is by now "30 (30)". Figures that disagree both stay.
    - regex_replace: {id: repeated_figure, pattern: '(?<!\S)(\$?\d+) \(\1\)', replacement: '\1'}
