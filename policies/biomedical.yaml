name: biomedical
description: For biomedical terms and doses. Folds capitals, unit spellings and number formats; keeps symbols, signs and their case.
steps:
  # µ is μ, but 10² is not 102.
  - unicode_normalize: {form: NFKC, keep_values: true, keep_powers: true}
  - fold_dashes
  - protect_addresses
  - protect_identifiers                                 # p.R117*, botulinum A toxin
  - protect_formulas
  - join_gene_symbols                                   # PD-L1
  - roman_numerals                                      # type II, but not IV fluids
  - numbers
  - units: {clinical: true}                             # after numbers: "five milligrams"
  - greek_letters
  - lowercase_words                                     # spares Mg, BRCA1 and mRNA
  - fold_punctuation:
      keep: /                                           # mg/kg
      prefixes: [anti, co, hyper, hypo, inter, intra, multi, non, pre, semi]
  - remove_articles: {cautious: true}                   # spares vitamin A
  - collapse_whitespace
tests:
  match:
    - [5.0 milligrams, 5mg]
    - [5 mcg, 5 µg]
    - [The liver., liver]
    - [IL-6, IL6]
    - [TNF-alpha, TNFα]
  differ:
    - [5 mg, 5 Mg]
    - [BRCA1, Brca1]
    - [CD4+, CD4-]
    - [p.R117*, p.R117]
    - [<0.05, '0.05']
    - [vitamin A, vitamin]
