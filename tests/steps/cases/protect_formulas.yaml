- changes:
    '\dfrac{A + B}{2}': (a+b)/2
    R - r: R-r
    y=2x + 3, a line: y = 2x+3, a line
    '\left[ 0, 1 \right)': '[0,1)'
    '-\frac{1}{4}': -1/4
    '{1, 2}': '\{1,2\}'
  leaves: [9.8 M/S, F - 16, CD4+ T cells, (555) 123 - 4567, 3 PM - 5 PM, 5E-2, P-A-R-I-S, (1914 - 1918)]
  merges:
  - [2R+1, 2r+1]
