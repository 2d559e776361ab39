- changes:
    The Liver: the liver
    ASPIRIN: aspirin
    Vitamin D: vitamin d
    Type II: type ii
    Interleukin-6: interleukin-6
    'No': 'no'
    2ND: 2nd
  leaves: [BRCA1, Brca1, mRNA, ALL, Mg, 5 M, 37 °C, mg/L, Bcl-2, pH, 5 Mbp, A, Δ]
  merges:
  - [Turkey, turkey]
  - [Myc, myc]
