- changes:
    (1.5).: '1.5'
    well-known: well known
    O'Neill: ONeill
    U. S.: US
    10 – 12: 10-12
    '> 30': '>30'
    5 %: 5%
    <= 5: ≤5
    F-16: F16
    km^2: km2
    '*p53*': p53
    covid19: covid 19
    cats,dogs: cats dogs
    《春江》: 春江
    c + +: c++
    "soft­ware": software
    '"1984"': '1984'
  leaves: ['-8', '3:45', 1/2, '1,5', $5, ~30, C++, F#, CD4-, A*, 1e-40, 10^-3, '.5', 5', '*', '?!',
    कि, it's, 3 N/m, '(2,100)', X^2, '[0,1)', n-1, -x, x/y, 5!, -Infinity, '[low,high)', CYP2D6*]
  merges:
  - [John's, Johns]
- options: {replacement: delete}
  changes:
    well-known: wellknown
    1(2): 1 2
  leaves: [covid19, '-1.5']
- options:
    keep: /
    prefixes: [non]
  changes:
    mg / kg: mg/kg
    non-toxic: nontoxic
    non toxic: nontoxic
  leaves: [canon law, sine qua non]
- options: {initials: true}
  changes:
    john f. kennedy: john f kennedy
    plan a.: plan a
  leaves: [john a. smith]
