- changes:
    '**Oslo**': Oslo
    '***Oslo***, _Norway_ and __Sweden__': Oslo, Norway and Sweden
    '**The *Fram* Museum**': The Fram Museum
    '**Answer:**Oslo': Answer:Oslo
    '**2*3*4**': 2*3*4
    '**-5**': '-5'
    答案是**北京**。: 答案是北京。
    '## 1. Oslo': 1. Oslo
    '> - Oslo': Oslo
    "1. Oslo\n2. Bergen": "Oslo\nBergen"
    "- 1814\n- 1905": "1814\n1905"
    "Oslo\n---": "Oslo\n"
    '[Oslo](https://example.org/Oslo_(city))[^1]': Oslo
    '**`*args*`**': '*args*'
    "```\n# not a *heading*\n```": '# not a *heading*'
    '`a` - b': a - b
  leaves:
    - 2*3*4
    - 2 * 3 * 4
    - (a)*(b)*(c)
    - x**2 + y**2
    - '*args, **kwargs'
    - M*A*S*H
    - '*NSYNC'
    - A*
    - snake_case_name
    - __init__
    - '#1'
    - '# 1'
    - C#
    - '> 5'
    - '- 5'
    - 1. FC Köln
    - a[i](x)
    - '***'
    - "*a\n\nb*"
- changes:
    'Oslo [[2]]': Oslo
    'Oslo [cite: 2, 5].': Oslo.
    'Oslo [2](https://example.org/x).': Oslo.
    'It has [12](https://example.org) moons': It has 12 moons
    'Oslo<sup>2</sup>': Oslo
    '10<sup>-3</sup> cm<sup>2</sup>': 10⁻³ cm²
    'CO<sub>2</sub> and Ca<sup>2+</sup>': CO₂ and Ca²⁺
    'the 5<sup>th</sup>': the 5th
    'It has three arches.²': It has three arches.
    'In 1912,¹² it said "never."³,⁴': 'In 1912, it said "never."'
    '~~64~~ 72': '72'
  leaves: ['x[[1]]', 'It is [[4]]', '5 in.²', 'radius²', 'carbon,¹⁴C', '~5 to ~9', 'a~~b~~c']
