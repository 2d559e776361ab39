"""Several samples a question: their mean scores, pass@k and the majority vote."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb, fsum

from normeval.base.errors import RowError
from normeval.metrics.measuring import Values
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.selecting import branches


@dataclass(frozen=True)
class Samples:
    """What the verdicts of each question's samples come to, in percent."""

    # The number of questions, by how many samples they have and how many of those are accepted.
    _questions: Counter[tuple[int, int]] = field(default_factory=Counter)
    _won_votes: int = 0

    def __add__(self, other: "Samples") -> "Samples":
        return Samples(self._questions + other._questions, self._won_votes + other._won_votes)

    def __bool__(self) -> bool:
        return bool(self._questions)

    @property
    def total(self) -> int:
        """The number of samples."""
        return sum(drawn * times for (drawn, _), times in self._questions.items())

    @property
    def fewest(self) -> int:
        """The fewest samples of any question. Those with no prediction at all do not count."""
        return min((drawn for drawn, _ in self._questions if drawn), default=1)

    @property
    def most(self) -> int:
        return max(1, *(drawn for drawn, _ in self._questions))

    @property
    def pass_at(self) -> dict[int, float]:
        """The unbiased chance that one of k samples is accepted (Chen et al., 2021)."""
        sizes = {2**power for power in range(self.fewest.bit_length())} | {self.fewest}
        return {k: self._pass_at(k) for k in sorted(sizes)}

    @property
    def majority(self) -> float:
        """The share of questions whose commonest answer is accepted."""
        return 100 * self._won_votes / self._questions.total()

    def _pass_at(self, k: int) -> float:
        passed = sum(
            times * (1 - Fraction(comb(drawn - right, k), comb(drawn, k)))
            for (drawn, right), times in self._questions.items()
            if drawn
        )
        return float(100 * passed / self._questions.total())

    def __repr__(self) -> str:
        return f"Samples(pass_at={self.pass_at}, majority={self.majority})"


def questions_of(batch: Batch, by: str | None) -> Batch:
    """The batch with one row for each question. Its prediction is missing if all of them are."""
    if batch.samples is None:
        return batch
    for rows in _spans(batch) if by else ():
        if len({batch.fields[str(by)][row] for row in rows}) > 1:
            raise RowError(
                f"row {batch.ids[rows[0]]}: the samples of one question differ in '{by}'. "
                "Break the scores down by a column of the question, or score each part on its own."
            )
    firsts = [min(rows, key=lambda row: batch.predictions[row] is None) for rows in _spans(batch)]
    questions = batch.take(firsts)
    # Row numbers are no ids, and must not come to pair the questions of two files.
    return questions if batch.has_ids else replace(questions, ids=range(len(firsts)))


def question_scores(batch: Batch, scored: ScoredBatch) -> list[Values]:
    if batch.samples is None:
        return scored.scores
    groups = (scored.scores[rows.start : rows.stop] for rows in _spans(batch))
    return [tuple(fsum(column) / len(own) for column in zip(*own, strict=True)) for own in groups]


def samples_of(batch: Batch, scored: ScoredBatch, policy: Policy) -> Samples:
    if batch.samples is None:
        return Samples()
    accepted = [value == 1 for value in scored.column("accepted")]
    missing = set(batch.missing)
    silent = missing.union(scored.emptied)
    questions: Counter[tuple[int, int]] = Counter()
    won, answers = 0, _votes(batch, scored, policy)
    for rows in _spans(batch):
        drawn = 0 if missing.issuperset(rows) else len(rows)
        questions[drawn, sum(accepted[rows.start : rows.stop])] += 1
        # A sample without an answer has no vote.
        voters = [row for row in rows if row not in silent] or rows
        votes = Counter(answers[row] for row in voters)
        won += accepted[max(voters, key=lambda row: votes[answers[row]])]
    return Samples(questions, won)


def _votes(batch: Batch, scored: ScoredBatch, policy: Policy) -> list[Hashable]:
    """The normalized answers, unless a metric says which answers are the same."""
    votes: list[Hashable] = list(scored.predictions)
    for branch, positions, _ in branches(policy, batch):
        for metric in branch.metrics:
            for row in positions if "exact_match" in metric.column_names else ():
                votes[row] = metric.vote_key(scored.raw_predictions[row], branch.normalize)
    return votes


def _spans(batch: Batch) -> Iterator[range]:
    return (range(*edges) for edges in pairwise(accumulate(batch.samples or (), initial=0)))
