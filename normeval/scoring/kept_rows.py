"""The row scores that a run keeps for its statistics, and which rows of two runs are a pair."""

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from normeval.base.errors import InputError, counted
from normeval.scoring.fingerprints import NAMED

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Real data sets hold a few questions twice, which moves no interval.
_HARMLESS_REPEATS = 0.05
# Fewer distinct golds than this may be the classes of a balanced data set.
_FEWEST_TELLING_GOLDS = 20


class KeptRows(NamedTuple):
    """One batch's question keys and headline scores, packed."""

    keys: "array[int]"
    scores: "Mapping[str, array[float]]"


def column(rows: Sequence[KeptRows], metric: str) -> "NDArray[np.float64]":
    import numpy as np

    return np.concatenate([part.scores[metric] for part in rows])


def partners(
    first: Sequence[KeptRows], second: Sequence[KeptRows], names: tuple[str, str]
) -> "NDArray[np.intp]":
    """For each row of `first`, the position of the same question in `second`."""
    import numpy as np

    keys, other_keys = _keys(first), _keys(second)
    if np.array_equal(keys, other_keys):
        return np.arange(len(keys))
    both = f"'{names[0]}' ({counted(len(keys), 'row')}) and "
    both += f"'{names[1]}' ({counted(len(other_keys), 'row')})"
    order, other_order = np.argsort(keys, kind="stable"), np.argsort(other_keys, kind="stable")
    if not np.array_equal(keys[order], other_keys[other_order]):
        raise InputError(
            f"Paired tests need the same questions, but {both} differ in their ids, questions or "
            "golds. Score both against one --gold file."
        )
    if not (keys & np.uint64(NAMED)).all():
        raise InputError(
            f"{both} cannot be paired: rows have neither id nor question, and their golds are not "
            "in the same order. Give the rows ids, or put both files in one order."
        )
    if _twins_differ(first, order) and _twins_differ(second, other_order):
        raise InputError(
            f"{both} cannot be paired: questions without ids repeat, in different orders. Give the "
            "rows ids, or pass --samples if the repeats are samples of one question."
        )
    return other_order[np.argsort(order)]


def _twins_differ(rows: Sequence[KeptRows], order: "NDArray[np.intp]") -> bool:
    """Whether it matters which of the rows with one key is taken."""
    import numpy as np

    twins = np.diff(_keys(rows)[order]) == 0
    return any(np.diff(column(rows, metric)[order])[twins].any() for metric in rows[0].scores)


def repeat_warnings(system: str, rows: Sequence[KeptRows]) -> list[str]:
    """A warning if the rows are not the separate questions that the statistics take them for."""
    if not rows:
        return []
    import numpy as np

    keys = _keys(rows)
    distinct, counts = np.unique(keys, return_counts=True)
    if (keys & np.uint64(NAMED)).all():
        repeats = len(distinct) <= (1 - _HARMLESS_REPEATS) * len(keys)
        found = counted(len(distinct), "distinct question")
    else:
        # Golds alone repeat by chance, but not all of them a multiple of one number of times.
        times = int(np.gcd.reduce(counts))
        repeats = times > 1 and len(distinct) >= _FEWEST_TELLING_GOLDS
        found = f"{counted(len(keys) // times, 'question')} {times} times over, to go by the golds"
    warning = (
        f"{system}: its {len(keys):,} rows hold {found}. Each row counts as a question, so "
        "intervals are too narrow and p-values too small. If the repeats are samples, give them "
        "one id and pass --samples."
    )
    return [warning] if repeats else []


def _keys(rows: Sequence[KeptRows]) -> "NDArray[np.uint64]":
    import numpy as np

    return np.concatenate([part.keys for part in rows])
