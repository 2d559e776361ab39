"""The share of all rows that are truly right, from a random sample of labels and every verdict.

Accepted and rejected rows are two strata of known size. Each gets Wilson's interval, narrowed for
the part of it that is labelled, and the two combine by MOVER (Zou and Donner, 2008).
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

_Z = 1.959963984540054  # For 95%.
# A random sample is this far off about once in 15,000 draws.
_SUSPICIOUS_Z = 4


class Stratum(NamedTuple):
    """The rows that share a verdict."""

    accepted: bool
    rows: int
    labelled: int
    right: int


class Estimate(NamedTuple):
    """In percent, with a 95% interval."""

    value: float
    low: float
    high: float


def estimate_from(strata: Sequence[Stratum]) -> Estimate:
    rows = sum(stratum.rows for stratum in strata)
    parts = [[stratum.rows * share for share in _share(stratum)] for stratum in strata]
    value = sum(own for own, _, _ in parts)
    low = value - hypot(*(own - low for own, low, _ in parts))
    high = value + hypot(*(high - own for own, _, high in parts))
    # The labelled rows are known, whatever the others are.
    least = sum(stratum.right for stratum in strata)
    most = least + rows - sum(stratum.labelled for stratum in strata)
    return Estimate(*(100 * min(max(count, least), most) / rows for count in (value, low, high)))


def _share(stratum: Stratum) -> tuple[float, float, float]:
    if not stratum.labelled:
        return float(stratum.accepted), 0.0, 1.0
    share = stratum.right / stratum.labelled
    if stratum.labelled == stratum.rows:
        return share, share, share
    spread = _Z**2 * (stratum.rows - stratum.labelled) / (stratum.rows - 1) / stratum.labelled
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return share, middle - reach, middle + reach


def looks_random(strata: Sequence[Stratum]) -> bool:
    """Whether the labelled rows have each verdict about as often as all rows do."""
    rows = sum(stratum.rows for stratum in strata)
    labelled = sum(stratum.labelled for stratum in strata)
    share = strata[0].rows / rows
    deviation = sqrt(labelled * share * (1 - share) * (1 - labelled / rows))
    return abs(strata[0].labelled - labelled * share) <= _SUSPICIOUS_Z * deviation + 1
