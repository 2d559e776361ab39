"""Each switch's share of a gain: Shapley values for a row, and their sums over the rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, fsum
from operator import add
from random import Random
from typing import NamedTuple

from normeval.metrics.measuring import Values
from normeval.scoring.batch import Batch

MOST_EXAMPLES = 1000
# Shares are summed as integers, so that no order of adding can change a digit.
_UNIT = 2**80
# Less than this is what rounding leaves of gains that cancel.
_NOTHING = 1e-12


class CreditedRow(NamedTuple):
    """`shares` holds one step's part in each of the row's scores, from -1 to 1."""

    id: str
    question: str | None
    prediction: str | None
    golds: tuple[str, ...]
    shares: Mapping[str, float]
    fields: Mapping[str, str | None]


@dataclass(frozen=True)
class Share:
    """What one step, or one difference from the baseline, adds to the totals, in points."""

    step: str
    # By metric.
    points: Mapping[str, float]
    # Whether it was added, removed, changed or moved.
    change: str
    # How many rows it moved, and some of them, those moved most first.
    rows: int
    examples: tuple[CreditedRow, ...] = field(repr=False)

    @property
    def exact_match(self) -> float:
        return self.points["exact_match"]

    @property
    def f1(self) -> float:
        return self.points["f1"]

    def percent(self, metric: str) -> float:
        return self.points[metric]


@dataclass
class SwitchTotal:
    sums: list[int]
    rows: int = 0
    # By size, and then by the row's place in the input.
    examples: list[tuple[float, int, CreditedRow]] = field(default_factory=list)


class ShareTotals:
    """The rows' shares, summed by switch, and the rows that each switch moved most."""

    def __init__(self, columns: tuple[str, ...]) -> None:
        self.columns = columns
        self.sampled_rows = 0
        self.by_switch: dict[str, SwitchTotal] = {}

    def credit(self, name: str, value: Values, batch: Batch, row: int, place: int) -> None:
        size = sum(map(abs, value))
        if size < _NOTHING:
            return
        summed = self._total_of(name)
        summed.sums = [
            own + int(part * _UNIT) for own, part in zip(summed.sums, value, strict=True)
        ]
        summed.rows += 1
        own = batch.example(row)
        shares = dict(zip(self.columns, value, strict=True))
        credited = CreditedRow(
            own.id, own.question, own.prediction, own.answers, shares, own.fields
        )
        summed.examples.append((-round(size, 9), place, credited))

    def trim(self) -> None:
        for summed in self.by_switch.values():
            summed.examples = sorted(summed.examples, key=lambda own: own[:2])[:MOST_EXAMPLES]

    def add(self, later: "ShareTotals", rows_before: int) -> None:
        self.sampled_rows += later.sampled_rows
        for name, other in later.by_switch.items():
            summed = self._total_of(name)
            summed.sums = list(map(add, summed.sums, other.sums))
            summed.rows += other.rows
            summed.examples += [(size, rows_before + n, row) for size, n, row in other.examples]
        self.trim()

    def shares(self, changes: Mapping[str, str], total: int) -> tuple[Share, ...]:
        """One for each of `changes`, which says what the switch of each name does."""
        return tuple(self._share(name, change, total) for name, change in changes.items())

    def _share(self, name: str, change: str, total: int) -> Share:
        summed = self._total_of(name)
        sums = zip(self.columns, summed.sums, strict=True)
        points = {column: 100 * own / (total * _UNIT) for column, own in sums}
        examples = tuple(row for *_, row in summed.examples)
        return Share(name, points, change, summed.rows, examples)

    def _total_of(self, name: str) -> SwitchTotal:
        if name not in self.by_switch:
            self.by_switch[name] = SwitchTotal([0] * len(self.columns))
        return self.by_switch[name]


@lru_cache(maxsize=2**11)
def exact_values(scores: tuple[Values, ...]) -> list[Values]:
    """Each switch's Shapley value. Bit n of a position in `scores` says if switch n is on."""
    switches = len(scores).bit_length() - 1
    weights = [1 / (switches * comb(switches - 1, size)) for size in range(switches)]
    values = []
    for bit in (1 << switch for switch in range(switches)):
        gains = [
            _gain(score, scores[others | bit], weights[others.bit_count()])
            for others, score in enumerate(scores)
            if score != scores[others | bit]
        ]
        values.append(_sum(gains, len(scores[0])))
    return values


def sampled_values(
    switches: Sequence[int],
    scores_along: Callable[[list[int]], Iterator[Values]],
    orders: int,
    seed: str,
) -> list[Values]:
    """An estimate from random orders of turning on. Like the exact values, it sums to the gain.

    `scores_along` gives the score with none on, then after each one is turned on.
    """
    random = Random(seed)
    gains: dict[int, list[Values]] = {switch: [] for switch in switches}
    order = list(switches)
    for turn in range(orders):
        # Following each order by its reverse makes the share of any pair of switches exact.
        order = order[::-1] if turn % 2 else sorted(order, key=lambda _: random.random())
        scores = list(scores_along(order))
        for switch, before, after in zip(order, scores, scores[1:], strict=False):
            gains[switch].append(_gain(before, after, 1 / orders))
    return [_sum(own, len(own[0])) for own in gains.values()]


def _gain(before: Values, after: Values, weight: float) -> Values:
    return tuple([(new - old) * weight for old, new in zip(before, after, strict=True)])


def _sum(gains: list[Values], width: int) -> Values:
    return tuple(map(fsum, zip(*gains, strict=True))) or (0.0,) * width
