- changes:
    "é": é
  leaves: [ﬁ, 10²]
- options: {form: NFKC}
  changes:
    ﬁnal: final
    ＡＢＣ: ABC
  leaves: [café]
  merges:
  - [10², '102']
- options: {form: NFKC, keep_values: true}
  changes:
    10²: 10^2
    10⁻³: 10^-3
    1½: 1 1/2
    ½: 1/2
    H₂O: H2O
    km²: km2
    101₂: '101_2'
    2ⁿ: 2^n
  leaves: ['102']
  merges:
  - [x², x2]
- options: {form: NFKC, keep_powers: true}
  changes:
    x²: x^2
    2ab³: 2ab^3
    Ca²⁺: Ca2+
    Oslo¹: Oslo1
