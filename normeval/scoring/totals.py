"""Sums of row scores that are exact, so that no order of adding can change a digit."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import add, sub
from typing import Self

from normeval.metrics.standard import Score

# No score is so small that this many binary places fail to hold it exactly.
_PLACES = 128
_SCALE = float(2**_PLACES)


class Averages(ABC):
    """Macro averages in percent."""

    @abstractmethod
    def percent(self, metric: str) -> float: ...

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
    _sums: tuple[int, ...] = field(default=(0,) * len(Score._fields), repr=False)

    @classmethod
    def of(cls, scores: Iterable[Score]) -> Self:
        counts = Counter(scores)
        if not counts:
            return cls()
        sums = (
            sum(
                int(value * _SCALE) * count
                for value, count in zip(column, counts.values(), strict=True)
            )
            for column in zip(*counts, strict=True)
        )
        return cls(counts.total(), tuple(sums))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.total + other.total, tuple(map(add, self._sums, other._sums)))

    def __sub__(self, other: "Totals") -> "Totals":
        """The totals of the rows that are left when `other`'s rows are taken out."""
        return Totals(self.total - other.total, tuple(map(sub, self._sums, other._sums)))

    def gain_over(self, other: "Totals") -> "Totals":
        """The mean differences from another scoring of the same rows."""
        return Totals(self.total, (self - other)._sums)

    def percent(self, metric: str) -> float:
        if not self.total:
            return float("nan")
        return 100 * self._sums[Score._fields.index(metric)] / (self.total << _PLACES)
