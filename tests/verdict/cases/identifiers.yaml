- reason: other_identifier
  decides: |
    The gene is CDK4. | TLR4
    The gene is BRCA1. | JAK1
    The gene is SOX2. | JAK2
    It lies in exon 7. | chr7
    Boeing747 | Boeing
    It is a Boeing747. | Boeing
    The gene is BRCA1. | BRCA
    The gene is CDK4. | 4
    It is the HER2 receptor. | JAK2 receptor
- reason: other_identifier
  rule: {guards: []}
  decides: |
    It is the CD8 cell. | CD4 cell
    It is vitamin K2. | vitamin B2
    It is the H5N8 strain. | H5N1 strain
    It is the TP53 gene. | TP63 gene
- reason: threshold_met
  leaves: |
    The gene is BRCA1. | BRCA1
    The gene is BRCA-1. | BRCA1
    It is a Boeing747. | Boeing 747
    The capital is Oslo1. | Oslo
