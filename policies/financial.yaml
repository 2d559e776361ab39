name: financial
description: For amounts in model output, which it compares by value. Reads money and accounting negatives.
extends: llm
insert_after:
  times: [accounting_negatives]   # reads the figures as they are written
  numbers: [money, basis_points]  # these build on the digits that `numbers` wrote
accept:
  # Where the gold is a number, the answer's value decides. Other golds are judged as in llm.
  tolerate: [amounts, stop_words, word_forms, demonyms, spelling, number_forms, rounding,
             partial_dates, initials, spacing, escapes, unspaced_scripts, asides, generic_words,
             conversions, same_yes_no, same_choice]
  relative_tolerance: 0.001
tests:
  match:
    - ['$(1,234)', '-$1,234']
    - [$5M, USD 5 million]
    - [25 bps, 25 basis points]
  differ:
    - ['$(1,234)', '$1,234']
    - [5 m, 5 million]
  accept:
    - ['Inventories were $1,893.4 million.', $1893.00, 'What were inventories, in USD millions?']
    - ['412 / 1,000 = 0.412', 41.2%]
  reject:
    - ['Revenue was $4,210 billion.', $4210.00, 'What was revenue, in USD millions?']
    - [It peaked in 2021., '2022']
