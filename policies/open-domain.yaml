name: open-domain
description: For short English answers, with numbers, dates and units. It also folds accents, times and acronyms.
steps:
  - unicode_normalize: {form: NFKC, keep_values: true, keep_powers: true}
  - fold_dashes
  - protect_addresses        # later steps pass on what a `protect` step has settled
  - detokenize               # "john 's $ 2. 5 million"
  # These read case and punctuation, so they run before either is folded.
  - aliases: {common: true}  # add your own with `configure: {aliases: {table: ...}}`
  - protect_identifiers      # Rule 12(a); after the aliases, which may name one
  - protect_formulas         # x-y
  - expand_contractions
  - times                    # before numbers, which would read 3.30 pm as 3.3
  - numbers
  - dates                    # 03/04/2024 is left alone unless you configure a day_order
  - units:
      caseless: true         # keeps Mg apart from mg once case is folded
      table: {megabit: [Mb, Mbit], gigabit: [Gb, Gbit]}
  - fold_accents
  - casefold
  - fold_punctuation:
      prefixes: [anti, co, counter, inter, multi, neo, non, pre, semi]
      initials: true         # the A of John A. Smith is no article
  - remove_articles: {cautious: true, initials: true}
  - collapse_whitespace
tests:
  match:
    - ['2024-03-15', 'March 15th, 2024']
    - [3pm, '15:00']
    - [U.S., the United States]
    - [five kilometres, 5 km]
    - [Röntgen, rontgen]
    - [won't, will not]
  differ:
    - [March 2024, 15 March 2024]
    - [03/04/2024, 3 April 2024]
    - [us, United States]
    - ['1.5', '15']
    - [C++, C]
    - [x-y, x/y]
    - [Exhibit 10.10, Exhibit 10.1]
