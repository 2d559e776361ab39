"""Which rows of two results are the same question, and the scores kept to test them in pairs."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from normeval.base.errors import InputError, Notice, RowError, counted
from normeval.metrics.measuring import Values
from normeval.scoring.batch import Batch
from normeval.stats.intervals import Groups

# The bit of a key that says that the row has an id or a question, and not only golds.
NAMED = 1
# Fewer distinct golds than this may be the classes of a balanced data set.
_FEWEST_TELLING_GOLDS = 20


class KeptScores(NamedTuple):
    """One batch's question keys and headline scores, packed."""

    keys: "array[int]"
    scores: "Mapping[str, array[float]]"
    # If intervals count clusters, the key of each question's.
    clusters: "array[int] | None" = None

    @classmethod
    def of(
        cls,
        keys: "array[int]",
        scores: Sequence[Values],
        columns: Sequence[str],
        kept: Collection[str],
        clusters: "array[int] | None",
    ) -> "KeptScores":
        places = {name: place for place, name in enumerate(columns) if name in kept}
        packed = {name: array("d", map(itemgetter(n), scores)) for name, n in places.items()}
        return cls(keys, packed, clusters)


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


def cluster_keys(batch: Batch, field: str) -> "array[int]":
    values = [(value or "").strip() for value in batch.fields[field]]
    if not all(values):
        raise RowError(
            f"row {batch.ids[values.index('')]}: '{field}' has no value. Give every question one "
            "for --cluster; one without a prediction needs it in the gold file."
        )
    return array("Q", map(question_key, values, repeat(())))


def question_key(name: str | None, golds: Sequence[str]) -> int:
    text = "\x1f".join([name or "", *sorted(golds)]).encode("utf-8", "surrogatepass")
    key = int.from_bytes(blake2b(text, digest_size=8).digest())
    return key | NAMED if name else key & ~NAMED


class Questions:
    """A result's kept scores, in the groups of rows that intervals and tests count once.

    A group is a cluster, if there are any. Otherwise it is the rows that are the same question:
    they have the same golds, and the same id or else the same question.
    """

    def __init__(self, system: str, kept: Sequence[KeptScores]) -> None:
        import numpy as np

        self.system, self._kept = system, kept
        self.keys = np.concatenate([part.keys for part in kept])
        self.are_named = bool((self.keys & np.uint64(NAMED)).all())
        labels = self.keys
        if not self.are_named:
            # A row with nothing but golds is a question of its own, known by its position.
            labels = np.where(
                labels & np.uint64(NAMED), labels, 2 * np.arange(len(labels), dtype="u8")
            )
        self.are_clustered = kept[0].clusters is not None
        # Which question is in which cluster, in a form that the order of the rows leaves alone.
        self.membership = b""
        if self.are_clustered:
            clusters = np.concatenate([part.clusters or () for part in kept])
            order = np.lexsort((clusters, labels))
            self.membership, labels = clusters[order].tobytes(), clusters
        self.group_keys, self._group_of, sizes = np.unique(
            labels, return_inverse=True, return_counts=True
        )
        self._sizes = sizes.astype(float)
        self._scores: dict[str, Groups] = {}

    def scores(self, metric: str) -> Groups:
        """Each group's mean score, in the order of `group_keys`."""
        import numpy as np

        if metric not in self._scores:
            rows = np.concatenate([part.scores[metric] for part in self._kept])
            # Added by rising score, so that the order of the rows changes no digit.
            order = np.argsort(rows)
            sums = np.bincount(self._group_of[order], weights=rows[order])
            self._scores[metric] = Groups(sums / self._sizes, self._sizes)
        return self._scores[metric]

    def gains_over(self, other: "Questions", metric: str) -> Groups:
        """For two that have passed `check_paired`."""
        return Groups(self.scores(metric).means - other.scores(metric).means, self._sizes)

    def rows_by_question(self, metric: str) -> list[int]:
        """The rows in an order that is the same for two that have passed `check_paired`."""
        import numpy as np

        scores = np.concatenate([part.scores[metric] for part in self._kept])
        return list(map(int, np.lexsort((scores, self._group_of))))

    @cached_property
    def sorted_keys(self) -> bytes:
        import numpy as np

        return np.sort(self.keys).tobytes()

    def warnings(self) -> list[Notice]:
        """Golds alone repeat by chance, but not all of them a multiple of one number of times."""
        import numpy as np

        if self.are_named or self.are_clustered:
            return []
        _, counts = np.unique(self.keys, return_counts=True)
        times, rows = int(np.gcd.reduce(counts)), len(self.keys)
        if times == 1 or len(counts) < _FEWEST_TELLING_GOLDS:
            return []
        text = (
            f"{self.system}: its {rows:,} rows hold {counted(rows // times, 'question')} {times} "
            "times over, to go by the golds. Each row counts as a question, so intervals are too "
            "narrow and p-values too small. If the repeats are samples, give them one id and pass "
            "--samples."
        )
        return [Notice("repeated-questions", text)]


class QuestionsOfRuns(Questions):
    """The questions that several runs share, each with its mean score over the runs."""

    def __init__(self, system: str, kept: Sequence[KeptScores], runs: Sequence[Questions]) -> None:
        """`kept` is that of any one run."""
        super().__init__(system, kept)
        for run in runs[1:]:
            check_paired(runs[0], run)
        self._runs = runs

    def scores(self, metric: str) -> Groups:
        import numpy as np

        each = [run.scores(metric) for run in self._runs]
        # Sorted, so that the order of the runs changes no digit.
        means = np.sort([own.means for own in each], axis=0).mean(axis=0)
        return Groups(means, each[0].sizes)


def independent_parts(datasets: Sequence[Questions], scores: Sequence[Groups]) -> Sequence[Groups]:
    """The data sets' `scores` for their average. Data sets that share clusters become one part."""
    import numpy as np

    if len(datasets) == 1 or not datasets[0].are_clustered:
        return scores
    keys = np.concatenate([own.group_keys for own in datasets])
    distinct, cluster_of = np.unique(keys, return_inverse=True)
    if len(distinct) == len(keys):
        return scores
    # A cluster weighs what its rows weigh in the average, where the data sets are equal.
    rows = sum(own.sizes.sum() for own in scores) / len(scores)
    weights = np.concatenate([own.sizes * rows / own.sizes.sum() for own in scores])
    sums = weights * np.concatenate([own.means for own in scores])
    sizes = np.bincount(cluster_of, weights).astype(float)
    return [Groups(np.bincount(cluster_of, sums) / sizes, sizes)]


def check_paired(first: Questions, second: Questions) -> None:
    """Refuse two results whose questions cannot be put side by side."""
    both = " and ".join(
        f"'{own.system}' ({counted(len(own.keys), 'row')})" for own in (first, second)
    )
    if first.sorted_keys != second.sorted_keys:
        raise InputError(
            f"Paired tests need the same questions, but {both} differ in their ids, questions or "
            "golds. Score both against one --gold file."
        )
    if not first.are_named and (first.keys != second.keys).any():
        raise InputError(
            f"{both} cannot be paired: rows have neither id nor question, and their golds are not "
            "in the same order. Give the rows ids, or put both files in one order."
        )
    if first.membership != second.membership:
        raise InputError(
            f"{both} put the same questions in different clusters. "
            "Give --cluster a column that belongs to the question, such as its passage."
        )
