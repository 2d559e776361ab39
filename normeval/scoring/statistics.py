"""Seeded 95% intervals and paired tests.

Row scores take few distinct values, so resampling draws counts of each value rather than rows.
That is the same distribution, costs nothing a row, and cannot depend on the rows' order.
"""

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SEED = 12345
RESAMPLES = 10_000
_DRAWS_AT_ONCE = 500


class KeptRows(NamedTuple):
    """One batch's question keys and headline scores, packed."""

    keys: "array[int]"
    scores: "Mapping[str, array[float]]"


class Interval(NamedTuple):
    """A 95% percentile-bootstrap interval, in percent."""

    low: float
    high: float


def column(rows: Sequence[KeptRows], metric: str) -> "NDArray[np.float64]":
    """A metric's row scores, in the order of the question keys."""
    import numpy as np

    order = np.argsort(_keys(rows), kind="stable")
    return np.concatenate([part.scores[metric] for part in rows])[order]


def same_questions(first: Sequence[KeptRows], second: Sequence[KeptRows]) -> bool:
    import numpy as np

    return np.array_equal(np.sort(_keys(first)), np.sort(_keys(second)))


def bootstrap_interval(values: "NDArray[np.float64]") -> Interval:
    import numpy as np

    distinct, counts = np.unique(values, return_counts=True)
    # Unlike the newer Generator, RandomState promises the same stream in every NumPy release.
    random = np.random.RandomState(SEED)
    sums = [
        (random.multinomial(len(values), counts / len(values), _DRAWS_AT_ONCE) * distinct).sum(1)
        for _ in range(RESAMPLES // _DRAWS_AT_ONCE)
    ]
    low, high = np.percentile(100 * np.concatenate(sums) / len(values), [2.5, 97.5])
    return Interval(float(low), float(high))


def sign_flip_p_value(differences: "NDArray[np.float64]") -> float:
    """Two-sided. Ties count as extreme, so that no difference at all gives exactly 1."""
    import numpy as np

    sizes, counts = np.unique(np.abs(differences[differences != 0]), return_counts=True)
    observed = abs(differences.sum()) - 1e-9  # Float noise must not break a tie.
    random = np.random.RandomState(SEED)
    extreme = 0
    for _ in range(RESAMPLES // _DRAWS_AT_ONCE):
        positive = random.binomial(counts, 0.5, (_DRAWS_AT_ONCE, len(counts)))
        extreme += int((np.abs(((2 * positive - counts) * sizes).sum(1)) >= observed).sum())
    return (extreme + 1) / (RESAMPLES + 1)


def _keys(rows: Sequence[KeptRows]) -> "NDArray[np.uint64]":
    import numpy as np

    return np.concatenate([part.keys for part in rows])
