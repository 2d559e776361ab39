# For citations, dates, parties and addresses. It was built in this order, checking after each part.
extends: open-domain
# One known failure is left: only removing all spaces would match SW1A 1AA to SW1A1AA.
tests: {file: legal.jsonl}
# 1. The field's short forms, such as Inc. and Ave, mend the most.
configure:
  aliases: {file: legal-terms.csv}
# 2. Named steps go where they can still read the text: Art. needs its dot, and IV its capitals.
# Plurals are easier once case and hyphens are gone.
insert_before:
  aliases:
    - replace_text: {table: {Art.: Article, A/S: AS, F. 2d: F.2d, F. 3d: F.3d}}
    - roman_numerals: {after: [article, section, schedule, title]}
  remove_articles:
    - replace_text: {id: singular, whole: words, table: {days: day, months: month, years: year}}
# 3. Patterns take what is left.
before:
  - regex_replace:
      id: phone_number
      pattern: '(?<![\w.-])(?:\+1[ .-]?)?\(?(\d{3})\)?[ .-]?(\d{3})[ .-]?(\d{4})\b'
      replacement: '\1-\2-\3'
insert_after:
  numbers:  # "thirty (30)" is by now "30 (30)". Figures that disagree both stay.
    - regex_replace: {id: repeated_figure, pattern: '(?<!\S)(\$?\d+) \(\1\)', replacement: '\1'}
