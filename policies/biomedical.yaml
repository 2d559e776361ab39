name: biomedical
description: Folds capitals, unit spellings and number formats; keeps symbols, signs and their case.
steps:
  - unicode_normalize: {form: NFKC, keep_values: true}  # µ is μ; 10² is not 102
  - fold_dashes
  - numbers
  - units                                               # after numbers: "five milligrams"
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
  differ:
    - [5 mg, 5 Mg]
    - [BRCA1, Brca1]
    - [CD4+, CD4-]
    - [<0.05, '0.05']
    - [vitamin A, vitamin]
