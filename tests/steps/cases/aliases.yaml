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
- options:
    table: {美国: [美利坚合众国, USA], 印度: [天竺], 天竺葵: [], 中国: [华], India: [インド, 인도], 東京: [とうきょう]}
  changes:
    他来自美利坚合众国的纽约: 他来自美国的纽约
    他在USA工作: 他在美国工作
    首都はインドにある: 首都はIndiaにある
    인도에서는 왔다: India에서는 왔다
    天竺国: 印度国
  leaves: [インドネシア, 인도네시아, 무인도, 华盛顿, 天竺葵]
