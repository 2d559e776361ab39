"""The beta distribution, which is all that the statistics need and too little to ask for SciPy."""

from math import exp, lgamma, log, log1p, sqrt

_PRECISION = 1e-13


def beta_cdf(x: float, a: float, b: float) -> float:
    """By the continued fraction of DLMF 8.17.22, on the side where it converges quickly."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _lower_tail(1 - x, b, a)
    return _lower_tail(x, a, b)


def beta_quantile(share: float, a: float, b: float) -> float:
    """For a share between 1% and 99%, which no distribution has ten deviations from its mean."""
    mean = a / (a + b)
    reach = 10 * sqrt(mean * (1 - mean) / (a + b + 1))
    low, high = max(mean - reach, 0), min(mean + reach, 1)
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (middle, high) if beta_cdf(middle, a, b) < share else (low, middle)
    return (low + high) / 2


def _lower_tail(x: float, a: float, b: float) -> float:
    # Lentz's method: the fraction is a running product of ratios.
    fraction, above, below, step = 1.0, 1.0, 0.0, 0
    while abs(above * below - 1) > _PRECISION:
        step += 1
        m = step // 2
        factor = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = factor * x / ((a + step - 1) * (a + step))
        above, below = 1 + term / above, 1 / (1 + term * below)
        fraction *= above * below
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / (a * fraction)
