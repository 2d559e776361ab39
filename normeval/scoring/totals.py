"""Sums of row scores that are exact, so that no order of adding can change a digit."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import lcm
from typing import Self

from normeval.base.errors import InputError, suggest
from normeval.metrics.standard import Score

# No score is so small that this many binary places fail to hold it exactly.
_PLACES = 128
_SCALE = float(2**_PLACES)


class Averages(ABC):
    """Macro averages in percent."""

    @abstractmethod
    def percent(self, metric: str) -> float:
        """Any of the policy's metrics, by name."""

    @property
    def exact_match(self) -> float:
        return self.percent("exact_match")

    @property
    def f1(self) -> float:
        return self.percent("f1")

    @property
    def precision(self) -> float:
        return self.percent("precision")

    @property
    def recall(self) -> float:
        return self.percent("recall")

    @property
    def contains(self) -> float:
        return self.percent("contains")

    @property
    def accepted(self) -> float:
        return self.percent("accepted")


@dataclass(frozen=True)
class Totals(Averages):
    """Macro averages in percent, over `total` rows. With no rows they are NaN."""

    total: int = 0
    sums: Mapping[str, int] = field(default_factory=dict, repr=False, hash=False)

    @classmethod
    def of(cls, rows: Iterable[Sequence[float]], columns: Sequence[str] = Score._fields) -> Self:
        counts = Counter(rows)
        if not counts:
            return cls()
        sums = (
            sum(
                int(value * _SCALE) * count
                for value, count in zip(column, counts.values(), strict=True)
            )
            for column in zip(*counts, strict=True)
        )
        return cls(counts.total(), dict(zip(columns, sums, strict=True)))

    @classmethod
    def mean_of(cls, parts: Sequence["Totals"]) -> "Totals":
        """Totals in which each part weighs the same, as if its rows were repeated."""
        rows = lcm(*(part.total for part in parts))
        repeated = (
            cls(rows, {name: rows // part.total * value for name, value in part.sums.items()})
            for part in parts
        )
        return sum(repeated, cls())

    def per_run(self, runs: int) -> "Totals":
        """The same averages over one run's rows, from the totals of several runs of equal size."""
        return Totals(self.total // runs, {name: own // runs for name, own in self.sums.items()})

    def __add__(self, other: "Totals") -> "Totals":
        return self._combined(other, 1)

    def __sub__(self, other: "Totals") -> "Totals":
        """The totals of the rows that are left when `other`'s rows are taken out."""
        return self._combined(other, -1)

    def gain_over(self, other: "Totals") -> "Totals":
        """The mean differences from another scoring of the same rows."""
        return Totals(self.total, (self - other).sums)

    def percent(self, metric: str) -> float:
        if not self.total:
            return float("nan")
        if metric not in self.sums:
            raise InputError(f"There is no metric '{metric}' here. {suggest(metric, self.sums)}")
        return 100 * self.sums[metric] / (self.total << _PLACES)

    def _combined(self, other: "Totals", sign: int) -> "Totals":
        """Only the columns that both sides have are kept. No rows at all lack no column."""
        ours = self.sums or dict.fromkeys(other.sums, 0)
        theirs = other.sums or dict.fromkeys(ours, 0)
        sums = {name: ours[name] + sign * theirs[name] for name in ours if name in theirs}
        return Totals(self.total + sign * other.total, sums)
