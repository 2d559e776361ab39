"""The table of row scores, from which every other figure comes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import fsum
from operator import itemgetter
from typing import NamedTuple

from normeval.metrics.measuring import Values
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.totals import Totals
from normeval.verdict.rule import Verdict

_TEXTS = ("raw_predictions", "raw_golds", "predictions", "golds")
_POSITIONS = ("extracted", "emptied", "defaulted", "unanswered", "emptied_golds", "abstained")


class Branch(NamedTuple):
    """The rows of a batch that one of `policy.branches` scored."""

    number: int
    positions: Sequence[int]
    scored: "ScoredBatch"


class Stake(NamedTuple):
    """What answering one question gains over declining it. Ties sort in the file's order."""

    probability: float
    order: int
    unanswerable: bool
    exact_match: float
    f1: float


@dataclass(frozen=True)
class ScoredBatch:
    """A batch under one policy. Scores that were loaded from a file come without the texts."""

    batch: Batch
    policy: Policy
    columns: tuple[str, ...]
    # A value for each column, by row.
    scores: Sequence[Values] = ()
    # Both sides after extraction alone.
    raw_predictions: Sequence[str] = ()
    raw_golds: Sequence[list[str]] = ()
    # Both sides after all the steps.
    predictions: Sequence[str] = ()
    golds: Sequence[list[str]] = ()
    # By position. A row that is not here was judged by exact match.
    verdicts: Mapping[int, Verdict] = field(default_factory=dict)
    # The positions of rows where extraction changed the prediction, left nothing of it, gave its
    # fallback or left nothing of a gold, and where the prediction is an abstention.
    extracted: Sequence[int] = ()
    emptied: Sequence[int] = ()
    defaulted: Sequence[int] = ()
    emptied_golds: Sequence[int] = ()
    abstained: Sequence[int] = ()
    # The positions of replies in which extraction found no answer, whatever it did about that.
    unanswered: Sequence[int] = ()
    # With no-answer probabilities, one for each prediction.
    stakes: Sequence[Stake] = ()
    # If the policy selects, what each of its branches scored.
    selected: Sequence[Branch] = ()
    # The same rows under the run's baseline, in this policy's columns too.
    baseline: "ScoredBatch | None" = None

    @classmethod
    def of_branches(
        cls, batch: Batch, policy: Policy, columns: tuple[str, ...], branches: Sequence[Branch]
    ) -> "ScoredBatch":
        """The branches' rows, back in the order of the batch."""
        positions = list(chain.from_iterable(branch.positions for branch in branches))
        order = sorted(range(len(positions)), key=positions.__getitem__)
        merged = {}
        for name in ("scores", *_TEXTS):
            values = [value for branch in branches for value in getattr(branch.scored, name)]
            merged[name] = [values[n] for n in order]
        for name in _POSITIONS:
            merged[name] = [at[row] for _, at, part in branches for row in getattr(part, name)]
        verdicts = {at[row]: own for _, at, part in branches for row, own in part.verdicts.items()}
        return replace(cls(batch, policy, columns, verdicts=verdicts, selected=branches), **merged)  # type: ignore[arg-type]

    def branches(self) -> Iterator[Branch]:
        """The rows by the policy that scored them, which never selects. Most have just one."""
        return iter(self.selected or [Branch(0, range(len(self.batch)), self)])

    def take(self, positions: Sequence[int]) -> "ScoredBatch":
        """The rows at these rising positions, of a policy that does not select."""
        if len(positions) == len(self.scores):
            return self
        rows = {position: row for row, position in enumerate(positions)}
        taken = {name: [getattr(self, name)[n] for n in positions] for name in ("scores", *_TEXTS)}
        taken |= {name: [rows[n] for n in getattr(self, name) if n in rows] for name in _POSITIONS}
        verdicts = {rows[n]: verdict for n, verdict in self.verdicts.items() if n in rows}
        part = ScoredBatch(self.batch.take(positions), self.policy, self.columns, verdicts=verdicts)
        return replace(part, **taken)  # type: ignore[arg-type]

    def within(self, columns: tuple[str, ...]) -> "ScoredBatch":
        """The same rows in some of their columns."""
        if columns == self.columns:
            return self
        scores = list(map(itemgetter(*map(self.columns.index, columns)), self.scores))
        return replace(self, columns=columns, scores=scores)

    def column(self, name: str) -> list[float]:
        return list(map(itemgetter(self.columns.index(name)), self.scores))

    def question_scores(self) -> Sequence[Values]:
        """The scores by question: the mean of its samples, if it has several."""
        if self.batch.samples is None:
            return self.scores
        groups = (self.scores[rows.start : rows.stop] for rows in question_rows(self.batch))
        return [tuple(fsum(part) / len(own) for part in zip(*own, strict=True)) for own in groups]

    def totals(self) -> Totals:
        return Totals.of(self.scores, self.columns)

    def verdict(self, row: int) -> Verdict:
        if row in self.verdicts:
            return self.verdicts[row]
        accepted = self.scores[row][self.columns.index("accepted")]
        given = self.batch.answers[row]
        return by_exact_match(accepted, self.predictions[row], self.golds[row], given)


def question_rows(batch: Batch) -> Iterator[range]:
    """The positions of each question's samples. Without samples, each has one row."""
    start = 0
    for count in batch.samples or [1] * len(batch):
        yield range(start, start + count)
        start += count


def by_exact_match(
    accepted: float, prediction: str, golds: Sequence[str], given: Sequence[str]
) -> Verdict:
    """The verdict of a policy without an `accept` rule."""
    if not accepted:
        return Verdict(False, "below_threshold")
    gold = given[golds.index(prediction)] if prediction in golds else None
    return Verdict(True, "exact_match", gold)
