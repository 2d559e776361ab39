- changes:
    '3.140': '3.14'
    1,500: '1500'
    '.5': '0.5'
    1e3: '1000'
    1.5 million: '1500000'
    twenty-first: 21st
    nineteen eighty-four: '1984'
    50 per cent: 50%
    5 dollars: $5
    minus two: '-2'
    6.02 × 10^23: 6.02e23
    10e999999998: 1e999999999
    ٣: '3'
    two thirds: 2/3
  leaves: ['007', '1,5', 1.2.30, v1.10, Python 3.10, 10-12, 1/2 million, '3:45', nan, '1_000', one
      of them, a second chance, fifty-fifty, $5m, 12e4b]
  merges:
  - ['3.10', '3.1']
  - ['+44', '44']
- options: {locale: de}
  changes:
    1.234,50: 1234,5
    '3.14': 3,14
    einundzwanzig: '21'
    1,5 Millionen: '1500000'
  leaves: [ein Haus, dritte, '1,234.5', 15.03.2024]
- options: {locale: fr}
  changes:
    1 500,50: 1500,5
    vingt et un: '21'
    cinquante pour cent: 50%
  leaves: [un livre neuf, '1.500']
- options: {locale: es}
  changes:
    dos mil cinco: '2005'
  leaves: [una casa]
- options: {locale: it}
  changes:
    ventuno: '21'
  leaves: [una casa]
- options: {locale: pt-BR}
  changes:
    vinte e um: '21'
  leaves: [uma casa]
- options: {locale: nl}
  changes:
    eenentwintig: '21'
  leaves: [een huis]
- options: {locale: da}
  changes:
    enogtyve: '21'
  leaves: [et hus]
- options: {locale: de_CH}
  changes:
    1'000.50: '1000.5'
  leaves: ['1,000']
- options: {locale: ru}
  changes:
    1 500,0: '1500'
  leaves: [два]
- changes:
    $(1,234): -$1234
    (3) billion: '-3000000000'
    the one hundredth: the 100th
    one hundredth: 1 hundredth
  leaves: [(2.75), (2.5 million), CYP 2E1, cyp-2e1, 2E1]
- options: {locale: de}
  changes:
    eine Million: '1000000'
    mit einer Milliarde Euro: mit €1000000000
    eine Million zweihunderttausend: '1200000'
    zwei Komma fünf Millionen: '2500000'
    zwei Billionen: '2000000000000'
  leaves: [am 1.10., 15.30 Uhr, Millionen, eine halbe Million, ein Hund]
- options: {locale: pt_PT}
  changes:
    um bilião: '1000000000000'
    2,5 biliões: '2500000000000'
    dois mil milhões: '2000000000'
    dois milhões e quinhentos mil: '2500000'
  leaves: [meio milhão]
- options: {locale: pt_BR}
  changes:
    um bilhão: '1000000000'
    um bilião: '1000000000'
    um trilhão: '1000000000000'
- options: {locale: es}
  changes:
    un billón: '1000000000000'
    dos mil quinientos millones: '2500000000'
    treinta y un millones trescientos: '31000300'
- options: {locale: fr}
  changes:
    un milliard deux cents millions: '1200000000'
    neuf millions: '9000000'
  leaves: [des millions]
- options: {words: false}
  changes:
    '1,500.0': '1500'
  leaves: [twenty-one]
