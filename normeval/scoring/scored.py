"""The table of row scores, from which every other figure comes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any

from normeval.metrics.measuring import Values
from normeval.scoring.batch import Batch
from normeval.scoring.totals import Totals
from normeval.verdict.rule import Verdict

_BY_ROW = ("scores", "raw_predictions", "raw_golds", "predictions", "golds")
_POSITIONS = ("extracted", "emptied", "defaulted", "emptied_golds", "abstained")


@dataclass
class ScoredBatch:
    """One policy's view of a batch."""

    columns: tuple[str, ...]
    # A value for each column, by row.
    scores: list[Values]
    # Both sides after extraction alone.
    raw_predictions: list[str]
    raw_golds: list[list[str]]
    # Both sides after all the steps.
    predictions: list[str]
    golds: list[list[str]]
    # By position. A row that is not here was judged by exact match.
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    # The positions of rows.
    extracted: list[int] = field(default_factory=list)
    emptied: list[int] = field(default_factory=list)
    defaulted: list[int] = field(default_factory=list)
    emptied_golds: list[int] = field(default_factory=list)
    abstained: list[int] = field(default_factory=list)
    # Under a selection: the rows that each of its policies scored.
    selected: Counter[str] = field(default_factory=Counter)

    @classmethod
    def blank(cls, columns: tuple[str, ...], rows: int) -> "ScoredBatch":
        """One whose every row is yet to be filled."""
        by_row: dict[str, Any] = {name: [None] * rows for name in _BY_ROW}
        return cls(columns, **by_row)

    def fill(self, positions: Sequence[int], part: "ScoredBatch") -> None:
        """Put the rows of `part`, which has at least these columns, at the positions."""
        part = part.within(self.columns)
        for name in _BY_ROW:
            column = getattr(self, name)
            for position, value in zip(positions, getattr(part, name), strict=True):
                column[position] = value
        for name in _POSITIONS:
            getattr(self, name).extend(positions[row] for row in getattr(part, name))
        self.verdicts |= {positions[row]: verdict for row, verdict in part.verdicts.items()}

    def within(self, columns: tuple[str, ...]) -> "ScoredBatch":
        """The same rows in some of their columns."""
        if columns == self.columns:
            return self
        scores = list(map(itemgetter(*map(self.columns.index, columns)), self.scores))
        return replace(self, columns=columns, scores=scores)

    def part(self, positions: Sequence[int]) -> "ScoredBatch":
        """The rows at these rising positions."""
        if len(positions) == len(self.scores):
            return self
        rows = {position: row for row, position in enumerate(positions)}
        picked: dict[str, Any] = {
            **{name: [getattr(self, name)[n] for n in positions] for name in _BY_ROW},
            **{name: [rows[n] for n in getattr(self, name) if n in rows] for name in _POSITIONS},
        }
        verdicts = {rows[n]: verdict for n, verdict in self.verdicts.items() if n in rows}
        return ScoredBatch(self.columns, verdicts=verdicts, **picked)

    def column(self, name: str) -> list[float]:
        return list(map(itemgetter(self.columns.index(name)), self.scores))

    def totals(self) -> Totals:
        return Totals.of(self.scores, self.columns)

    def verdict(self, batch: Batch, row: int) -> Verdict:
        if row in self.verdicts:
            return self.verdicts[row]
        accepted = self.scores[row][self.columns.index("accepted")]
        return by_exact_match(accepted, self.predictions[row], self.golds[row], batch.answers[row])

    def overrule(self, row: int, verdict: Verdict) -> None:
        """Give a row 1 or 0 in every column."""
        self.verdicts[row] = verdict
        self.scores[row] = (float(verdict.accepted),) * len(self.columns)


def by_exact_match(
    accepted: float, prediction: str, golds: Sequence[str], given: Sequence[str]
) -> Verdict:
    """The verdict of a policy without an `accept` rule."""
    if not accepted:
        return Verdict(False, "below_threshold")
    gold = given[golds.index(prediction)] if prediction in golds else None
    return Verdict(True, "exact_match", gold)
