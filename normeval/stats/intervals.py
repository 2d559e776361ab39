"""95% intervals and paired tests for means of scores between 0 and 1.

Each function takes an array for each data set, and gives the data sets equal weight. Values are
sorted before they are added, so the order of the rows changes no digit.
"""

import sys
from collections.abc import Sequence
from functools import cache
from math import erfc, exp, sqrt
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from normeval.stats.beta import beta_cdf, beta_quantile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Scores: TypeAlias = "NDArray[np.float64]"

SEED = 12345
RESAMPLES = 10_000
ALPHA = 0.05
# With more differences than this, the normal curve is as close as the resamples would be.
_MOST_FLIPPED = 512
# Scores that agree to this many places differ by float noise alone.
PLACES = 12
_LEAST_PRINTED = 0.01


class Interval(NamedTuple):
    """A 95% interval, in percent."""

    low: float
    high: float


def mean_interval(*scores: Scores, lowest: float = 0) -> Interval:
    """Gaffke's interval. For yes/no scores it is Clopper and Pearson's exact one.

    Each end allows for one more row with the most extreme score possible. That is what a
    bootstrap lacks, and why it fails on small sets and near 0 or 100.
    """
    import numpy as np

    # The further row counts most in the smallest data set.
    parts = sorted(map(np.sort, scores), key=lambda part: (len(part), part.sum(), part.var()))
    low, high = (
        100 * _weighted_mean_quantile([np.append(parts[0], extreme), *parts[1:]], share)
        for extreme, share in ((lowest, ALPHA / 2), (1, 1 - ALPHA / 2))
    )
    return Interval(low, high)


def _weighted_mean_quantile(parts: Sequence[Scores], share: float) -> float:
    """With uniformly random row weights, from a beta curve of the same range, mean and spread."""
    least = sum(float(part.min()) for part in parts)
    span = sum(float(part.max()) for part in parts) - least
    if span < 1e-9:
        return least / len(parts)
    mean = (sum(float(part.mean()) for part in parts) - least) / span
    variance = sum(float(part.var()) / (len(part) + 1) for part in parts) / span**2
    size = mean * (1 - mean) / variance - 1
    return (least + span * beta_quantile(share, mean * size, (1 - mean) * size)) / len(parts)


def difference_test(*differences: Scores) -> tuple[Interval, float]:
    """The interval and p of a mean difference. The interval excludes 0 exactly when p < 0.05."""
    import numpy as np

    parts = [part.round(PLACES) for part in differences]
    weighted = np.sort(np.concatenate([part / len(part) for part in parts])) / len(parts)
    p_value = max(_sign_flip_p_value(weighted[weighted != 0]), sys.float_info.min)
    low, high = mean_interval(*parts, lowest=-1)
    # Where the two methods differ, the test decides on which side of 0 the nearer end falls.
    if p_value >= ALPHA:
        return Interval(min(low, 0.0), max(high, 0.0)), p_value
    mean = 100 * float(weighted.sum())
    if mean > 0:
        return Interval(max(low, min(mean, _LEAST_PRINTED)), high), p_value
    return Interval(low, min(high, max(mean, -_LEAST_PRINTED))), p_value


def _sign_flip_p_value(differences: Scores) -> float:
    """Two-sided. Ties count as extreme, so that no difference at all gives exactly 1."""
    import numpy as np

    sizes, observed = np.sort(np.abs(differences)), abs(float(differences.sum()))
    if observed <= 1e-9 * sizes.sum():
        return 1.0
    if sizes[0] == sizes[-1]:  # The sign test, which is McNemar's exact test.
        fewer = int(min((differences > 0).sum(), (differences < 0).sum()))
        return min(1.0, 2 * beta_cdf(0.5, len(sizes) - fewer, fewer + 1))
    z = observed / sqrt((sizes**2).sum())
    if len(sizes) > _MOST_FLIPPED:
        return erfc(z / sqrt(2))
    # Hoeffding's bound, where it is lower than the resamples could show.
    if (bound := 2 * exp(-z * z / 2)) < 1 / RESAMPLES:
        return bound
    extreme = np.abs(_flipped_sums(sizes)) >= observed * (1 - 1e-9)  # Noise must not break a tie.
    return (int(extreme.sum()) + 1) / (RESAMPLES + 1)


def _flipped_sums(sizes: Scores) -> Scores:
    """A random byte picks the signs of eight rows at once, from a table of their 256 sums."""
    import numpy as np

    signs = (np.arange(256)[:, None] >> np.arange(8) & 1) * 2.0 - 1
    sums = np.zeros(RESAMPLES)
    eights = np.pad(sizes, (0, -len(sizes) % 8)).reshape(-1, 8)
    for eight, picks in zip(eights, _random_bytes(), strict=False):
        sums += (signs * eight).sum(1).take(picks)
    return sums


@cache
def _random_bytes() -> "NDArray[np.uint8]":
    from hashlib import shake_128

    import numpy as np

    # Unlike a random generator's, a hash's stream is the same in every release of everything.
    stream = shake_128(str(SEED).encode()).digest(RESAMPLES * _MOST_FLIPPED // 8)
    return np.frombuffer(stream, np.uint8).reshape(-1, RESAMPLES)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment: the chance that any of the tests raises a false alarm stays within 5%."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[test] = max(highest, min(1.0, (len(p_values) - rank) * p_values[test]))
    return adjusted
