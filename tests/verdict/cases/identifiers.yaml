accepted: |
  The gene is BRCA1. | BRCA1
  The gene is BRCA-1. | BRCA1
  It is a Boeing747. | Boeing 747
  The capital is Oslo1. | Oslo
rejected: |
  The gene is CDK4. | TLR4
  The gene is BRCA1. | JAK1
  The gene is SOX2. | JAK2
  It lies in exon 7. | chr7
  Boeing747 | Boeing
  It is a Boeing747. | Boeing
  It is CO2. | CO
  The gene is CDK4. | 4
  It is IL-6. | CD6
  It is vitamin K2. | vitamin B2
  The strain is H1N1. | H5N1
  The gene is TP53. | TP63
  It is the HER2 receptor. | JAK2 receptor
