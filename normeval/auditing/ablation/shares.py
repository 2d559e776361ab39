"""The rows' shares, summed by switch, and the rows that each moved most."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from normeval.auditing.ablation.shapley import Payoff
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


class _Headline(NamedTuple):
    step: str
    exact_match: float
    f1: float


class Share(_Headline):
    """What one step, or one difference from the baseline, adds to the totals, in points."""

    # By metric.
    points: Mapping[str, float]
    # Whether it was added, removed, changed or moved.
    change: str
    # How many rows it moved, and some of them, those moved most first.
    rows: int
    examples: tuple[CreditedRow, ...]

    def percent(self, metric: str) -> float:
        return self.points[metric]


@dataclass
class _Account:
    sums: list[int]
    rows: int = 0
    # By size, and then by the row's place in the input.
    examples: list[tuple[float, int, CreditedRow]] = field(default_factory=list)


class Ledger:
    def __init__(self, columns: tuple[str, ...]) -> None:
        self.columns = columns
        self.sampled_rows = 0
        self._accounts: dict[str, _Account] = {}

    def credit(self, name: str, value: Payoff, batch: Batch, row: int, place: int) -> None:
        size = sum(map(abs, value))
        if size < _NOTHING:
            return
        account = self._account(name)
        account.sums = [
            own + int(part * _UNIT) for own, part in zip(account.sums, value, strict=True)
        ]
        account.rows += 1
        own = batch.example(row)
        shares = dict(zip(self.columns, value, strict=True))
        account.examples.append(
            (
                -round(size, 9),
                place,
                CreditedRow(own.id, own.question, own.prediction, own.answers, shares, own.fields),
            )
        )

    def trim(self) -> None:
        for account in self._accounts.values():
            account.examples = sorted(account.examples, key=lambda own: own[:2])[:MOST_EXAMPLES]

    def add(self, later: "Ledger", rows_before: int) -> None:
        self.sampled_rows += later.sampled_rows
        for name, other in later._accounts.items():
            account = self._account(name)
            account.sums = list(map(add, account.sums, other.sums))
            account.rows += other.rows
            account.examples += [(size, rows_before + n, row) for size, n, row in other.examples]
        self.trim()

    def shares(self, changes: Mapping[str, str], total: int) -> tuple[Share, ...]:
        """One for each of `changes`, which says what the switch of each name does."""
        return tuple(self._share(name, change, total) for name, change in changes.items())

    def _share(self, name: str, change: str, total: int) -> Share:
        account = self._account(name)
        sums = zip(self.columns, account.sums, strict=True)
        points = {column: 100 * own / (total * _UNIT) for column, own in sums}
        share = Share(name, points["exact_match"], points["f1"])
        share.points, share.change, share.rows = points, change, account.rows
        share.examples = tuple(row for *_, row in account.examples)
        return share

    def _account(self, name: str) -> _Account:
        if name not in self._accounts:
            self._accounts[name] = _Account([0] * len(self.columns))
        return self._accounts[name]
