"""Which rows of two results are the same question, and the scores kept to test them in pairs."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from itertools import repeat
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from normeval.base.errors import InputError, Notice, counted
from normeval.metrics.measuring import Values
from normeval.scoring.batch import Batch

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The bit of a key that says that the row has an id or a question, and not only golds.
NAMED = 1
# Real data sets hold a few questions twice, which moves no interval.
_HARMLESS_REPEATS = 0.05
# Fewer distinct golds than this may be the classes of a balanced data set.
_FEWEST_TELLING_GOLDS = 20


class KeptScores(NamedTuple):
    """One batch's question keys and headline scores, packed."""

    keys: "array[int]"
    scores: "Mapping[str, array[float]]"

    @classmethod
    def of(
        cls,
        keys: "array[int]",
        scores: Sequence[Values],
        columns: Sequence[str],
        kept: Collection[str],
    ) -> "KeptScores":
        places = {name: place for place, name in enumerate(columns) if name in kept}
        return cls(
            keys, {name: array("d", map(itemgetter(n), scores)) for name, n in places.items()}
        )


def gold_checksum(batch: Batch) -> int:
    """A sum over rows, so that neither their order nor their sharding changes it."""
    rows = "\x1e".join(map("\x1f".join, batch.answers))
    encoded = rows.encode("utf-8", "surrogatepass").split(b"\x1e")
    # The start value tells an empty gold from no row; the count tells it from no golds.
    return sum(map(crc32, encoded, repeat(1))) + sum(map(len, batch.answers))


def question_keys(batch: Batch) -> "array[int]":
    """A 64-bit key a row, from its golds and its id, or its question where there are no ids."""
    names = map(str, batch.ids) if batch.has_ids else batch.questions or repeat(None)
    return array("Q", map(question_key, names, batch.answers))


def question_key(name: str | None, golds: Sequence[str]) -> int:
    text = "\x1f".join([name or "", *sorted(golds)]).encode("utf-8", "surrogatepass")
    key = int.from_bytes(blake2b(text, digest_size=8).digest())
    return key | NAMED if name else key & ~NAMED


def column(rows: Sequence[KeptScores], metric: str) -> "NDArray[np.float64]":
    import numpy as np

    return np.concatenate([part.scores[metric] for part in rows])


def partners(
    first: Sequence[KeptScores], second: Sequence[KeptScores], names: tuple[str, str]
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


def _twins_differ(rows: Sequence[KeptScores], order: "NDArray[np.intp]") -> bool:
    """Whether it matters which of the rows with one key is taken."""
    import numpy as np

    twins = np.diff(_keys(rows)[order]) == 0
    return any(np.diff(column(rows, metric)[order])[twins].any() for metric in rows[0].scores)


def repeat_warnings(system: str, rows: Sequence[KeptScores]) -> list[Notice]:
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
    return [Notice("repeated-questions", warning)] if repeats else []


def _keys(rows: Sequence[KeptScores]) -> "NDArray[np.uint64]":
    import numpy as np

    return np.concatenate([part.keys for part in rows])
