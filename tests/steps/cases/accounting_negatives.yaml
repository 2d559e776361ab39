- changes:
    $(1,234): -$1,234
    ($1,234): -$1,234
    $ ( 0.45 ): -$ 0.45
    (2.75): '-2.75'
    (75).: '-75.'
    (5.2)%: -5.2%
    (5.2%): -5.2%
    (3) billion: -3 billion
    ($5M): -$5M
    USD (40): -USD 40
    (1.234,5) €: -1.234,5 €
    Net income was (1,234) in 2022: Net income was -1,234 in 2022
    'EPS: ($0.45)': 'EPS: -$0.45'
    -$(5): -$5
  leaves: ['assets ($5,308 million)', 'most (52%) agreed', (2022), 'because of (1) cost and (2) risk',
    thirty (30) percent, $(3)$, '(5 + 3)', (-5), 401(k), (1) $5]
  merges:
  - [(1), '-1']
