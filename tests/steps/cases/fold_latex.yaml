- changes:
    '$\frac{3}{4}$': 3/4
    '-\dfrac12': -1/2
    '\frac{-1}{2}': -1/2
    '1\frac{1}{2}': 1 1/2
    '\frac{1}{2}x': 1/2 x
    '\frac{\sqrt{3}}{2}': √3/2
    '\frac{3\pi}{4}': 3π/4
    '\(12{,}400\,\mathrm{km}\)': 12,400 km
    '12,\!400': 12,400
    '\text{(D)}': (D)
    '3 \times 10^{-4}': 3×10^-4
    '45^{\circ}': 45°
    '5~\text{km}': 5 km
    '2 \pi': 2π
    '25\%': 25%
    '\$5': $5
    '\left( 1, 2 \right]': (1,2]
    'It is $x$, or $5$.': It is x, or 5.
    '$\Omega \leq \lambda$': Ω≤λ
    '\frac{a+b}{c}': (a+b)/c
    '\frac{1}{2x}': 1/(2x)
    '\frac{1}{2}^2': (1/2)^2
    '\sqrt{x+1}': √(x+1)
    '2^{n+1}': 2^(n+1)
    '- \frac{1}{4}': -1/4
  leaves:
    - $5 or $6
    - $5-$6
    - 5$ or 6$
    - $5 (US$)
    - US$5 and A$ 6
    - $$
    - 'C:\temp\new'
    - '\rightarrow'
    - '\,'
- changes:
    It is $(2,251,252)$.: It is (2, 251, 252).
  leaves: ['The town (2,251,252) grew.']
