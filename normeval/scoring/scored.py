"""The table of row scores, from which every other figure comes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from normeval.metrics.measuring import Values
from normeval.scoring.examples import Batch
from normeval.scoring.totals import Totals
from normeval.verdict.rule import Verdict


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
    emptied_golds: list[int] = field(default_factory=list)
    abstained: list[int] = field(default_factory=list)
    # Under a selection: the rows that each of its policies scored.
    selected: Counter[str] = field(default_factory=Counter)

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
