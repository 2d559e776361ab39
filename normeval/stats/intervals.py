"""95% intervals and paired tests for means of scores, by Gaffke's method.

It gives the rows uniformly random weights, and adds to each end one more row with the most extreme
score possible. That row is what a bootstrap lacks, and why a bootstrap fails on small sets and near
0 or 100. Nothing is drawn at random: the distribution of the weighted mean is computed.

Each function takes an array for each data set, and gives the data sets equal weight. Values are
sorted before they are added, so the order of the rows changes no digit.
"""

import sys
from collections.abc import Callable, Sequence
from math import log, log1p, sqrt
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from normeval.stats.beta import beta_cdf, beta_quantile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Scores: TypeAlias = "NDArray[np.float64]"

# For whatever is drawn at random elsewhere: samples to label, and orders of steps.
SEED = 12345
ALPHA = 0.05
# Scores that agree to this many places differ by float noise alone.
PLACES = 12
# How closely the end of an interval for a difference is found.
_PRECISION = 1e-9


class Interval(NamedTuple):
    """A 95% interval, in percent."""

    low: float
    high: float


class Groups(NamedTuple):
    """The mean score of each group of rows that counts as one question, and its size."""

    means: Scores
    sizes: Scores


def mean_interval(*scores: "Scores | Groups") -> Interval:
    """For yes/no scores this is Clopper and Pearson's exact interval."""
    parts = _ordered(scores)
    low, high = _BetaCurve.of(parts, extreme=0), _BetaCurve.of(parts, extreme=1)
    return Interval(100 * low.quantile(ALPHA / 2), 100 * high.quantile(1 - ALPHA / 2))


def difference_test(*differences: "Scores | Groups") -> tuple[Interval, float]:
    """The interval and two-sided p of a mean difference.

    Both are read from the same distributions, so the interval excludes 0 exactly when p < 0.05.
    For yes/no scores p is that of McNemar's exact test.
    """
    parts = [Groups(own.means.round(PLACES), own.sizes) for own in _ordered(differences)]
    low, below = _lower_end(parts)
    high, above = _lower_end([Groups(-own.means, own.sizes) for own in parts])
    p_value = min(1.0, max(2 * min(below, above), sys.float_info.min))
    return Interval(100 * low, -100 * high), p_value


def _ordered(scores: "Sequence[Scores | Groups]") -> list[Groups]:
    """The smallest data set comes first, since the further row counts most there."""
    import numpy as np

    parts = []
    for own in scores:
        if isinstance(own, Groups) and np.ptp(own.sizes):
            order = np.lexsort((own.sizes, own.means))
            parts.append(Groups(own.means[order], own.sizes[order]))
        else:
            means = np.sort(own.means if isinstance(own, Groups) else own)
            parts.append(Groups(means, np.ones(len(means))))
    return sorted(parts, key=lambda own: (len(own.means), own.means.sum(), own.means.var()))


def _lower_end(parts: Sequence[Groups]) -> tuple[float, float]:
    """The lower end for a mean difference, and the chance that the mean is at most 0."""
    means, sizes = parts[0]
    wins, losses, ties = (int((means == value).sum()) for value in (1, -1, 0))
    is_yes_no = len(parts) == 1 and wins + losses + ties == len(means) == sizes.sum()
    curve = _BetaCurve.of(parts, extreme=-1)
    if not curve.span:
        return curve.least / curve.datasets, 1.0
    exact = _YesNoCurve(wins, losses + 1, ties) if is_yes_no else curve
    at_most_zero = exact.cdf(0)
    low, high = curve.mean_at(0), curve.mean_at(1)
    # Searching on the side of 0 that p has found keeps rounding from making them disagree.
    low, high = (max(low, 0), high) if at_most_zero < ALPHA / 2 else (low, min(high, 0))
    return _solve(exact.cdf, low, high, curve.first_guesses()), at_most_zero


def _solve(cdf: Callable[[float], float], low: float, high: float, guesses: list[float]) -> float:
    """Where `cdf` is 2.5%, between the bounds.

    Its log odds are nearly a straight line there, so secants need a sixth of the steps of halving.
    That counts in a table of many systems, which has thousands of ends.
    """
    tried: list[tuple[float, float]] = []
    while True:
        x = guesses.pop() if guesses else (low + high) / 2
        if not low < x < high:
            x = (low + high) / 2
        if high - low < _PRECISION or (tried and abs(x - tried[-1][0]) < _PRECISION):
            return x
        share = cdf(x)
        low, high = (x, high) if share < ALPHA / 2 else (low, x)
        if 0 < share < 1:
            tried.append((x, _log_odds(share) - _log_odds(ALPHA / 2)))
            if len(tried) > 1 and (rise := tried[-1][1] - tried[-2][1]):
                guesses = [x - tried[-1][1] * (x - tried[-2][0]) / rise]


def _log_odds(share: float) -> float:
    return log(share) - log1p(-share)


class _BetaCurve(NamedTuple):
    """A beta curve with the range, mean and variance of the sum of the data sets' means."""

    datasets: int
    least: float
    # If it is 0, all the scores are equal and there is no curve.
    span: float = 0
    a: float = 0
    b: float = 0

    @classmethod
    def of(cls, parts: Sequence[Groups], extreme: float) -> "_BetaCurve":
        import numpy as np

        means, sizes = parts[0]
        # The further group is as large as the group of a row that is picked at random.
        usual_size = (sizes**2).sum() / sizes.sum()
        parts = [Groups(np.append(means, extreme), np.append(sizes, usual_size)), *parts[1:]]
        least = sum(float(own.means.min()) for own in parts)
        span = sum(float(own.means.max()) for own in parts) - least
        if span < 1e-9:
            return cls(len(parts), least)
        centres, variances = zip(*map(_mean_and_variance, parts), strict=True)
        mean, variance = (sum(centres) - least) / span, sum(variances) / span**2
        size = mean * (1 - mean) / variance - 1
        return cls(len(parts), least, span, mean * size, (1 - mean) * size)

    def cdf(self, mean: float) -> float:
        return beta_cdf((mean * self.datasets - self.least) / self.span, self.a, self.b)

    def quantile(self, share: float) -> float:
        return self.mean_at(beta_quantile(share, self.a, self.b) if self.span else 0)

    def first_guesses(self) -> list[float]:
        """Two means near the lower end, as a normal curve would have it."""
        mean = self.a / (self.a + self.b)
        deviation = sqrt(mean * (1 - mean) / (self.a + self.b + 1))
        return [self.mean_at(mean - times * deviation) for times in (1.9, 2)]

    def mean_at(self, share_of_span: float) -> float:
        return (self.least + self.span * share_of_span) / self.datasets


def _mean_and_variance(part: Groups) -> tuple[float, float]:
    """Of the mean, when each group's size is multiplied by a uniformly random weight."""
    means, sizes = part
    mean = float((means * sizes).sum() / sizes.sum())
    spread = float((((means - mean) * (sizes / sizes.mean())) ** 2).mean())
    return mean, spread / (len(means) + 1)


class _YesNoCurve:
    """The exact distribution of the weighted mean of differences that are all 1, -1 or 0.

    The weights of each kind of row add up to a gamma variable. The mean is at most t where
    (1 - t) * wins <= (1 + t) * losses + t * ties, which is the chance that the sum of two
    negative binomial counts reaches the number of wins.
    """

    def __init__(self, wins: int, losses: int, ties: int) -> None:
        self._wins, self._losses, self._ties = wins, losses, ties

    def cdf(self, mean: float) -> float:
        wins, losses, ties = self._wins, self._losses, self._ties
        if mean == 0:
            return beta_cdf(0.5, wins, losses) if wins else 1.0
        if mean < 0:
            return _chance_above(-mean, losses, wins, ties)
        return 1 - _chance_above(mean, wins, losses, ties)


def _chance_above(mean: float, wins: int, losses: int, ties: int) -> float:
    """For a mean between 0 and 1."""
    if not wins:
        return 0.0
    from_losses = _negative_binomial(wins, losses, (1 - mean) / 2)
    from_ties = _negative_binomial(wins, ties, 1 - mean)
    return float(from_ties @ from_losses.cumsum()[::-1])


def _negative_binomial(counts: int, successes: int, chance: float) -> Scores:
    """The chances of 0, 1, 2 and so on failures before so many successes."""
    import numpy as np

    failures = np.arange(counts, dtype=float)
    if not successes:
        return np.asarray(failures == 0, dtype=float)
    # Each chance is the one before it times a ratio. They are multiplied as logarithms.
    logs = np.full(counts, successes * log(chance))
    logs[1:] = np.log1p((successes - 1) / failures[1:]) + log1p(-chance)
    return np.asarray(np.exp(logs.cumsum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment: the chance that any of the tests raises a false alarm stays within 5%."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[test] = max(highest, min(1.0, (len(p_values) - rank) * p_values[test]))
    return adjusted
