- changes:
    PD-L2: PDL2
    K-RAS: KRAS
    HLA B27: HLAB27
    VEGF-A: VEGFA
  leaves: [CD4-CD8, BCR/ABL, LONG-TERM, SARS-CoV-2, T-cell, A-B, HIV CD4]
