- options:
    table:
      infarction: [MI, heart attack]
      cor: [heart]
      heart failure: [HF]
      leukemia: [ALL]
      lung disease: [COPD]
      carbon: [C]
      Союз: [СССР]
      x: [क]
  changes:
    MI: infarction
    Heart-Attack: infarction
    acute MI.: acute infarction.
    M.I.: infarction
    heart: cor
    ALL: leukemia
    copd: lung disease
    C: carbon
    СССР: Союз
    ссср: Союз
  leaves: [5 mi, MIX, all, C++, MI-5, hearts, heart failure, किताब]
  merges:
  - [heart attack, MI]
- options: {common: true}
  changes:
    US: United States
    usa: United States
    u. s.: United States
    us navy: United States navy
    A&E: A and E
    nato: North Atlantic Treaty Organization
  leaves: [us, join us, who, DOCTOR WHO, US$5, PT, Kim Jong-un]
- options:
    table:
      x: [COPD]
    case: sensitive
  changes:
    COPD: x
  leaves: [copd]
- options:
    table:
      x: [US]
    case: insensitive
  changes:
    us: x
  leaves: [bus]
