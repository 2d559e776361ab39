"""Several samples a question: their mean scores, pass@k and the majority vote."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

from normeval.base.errors import RowError
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch, question_rows


@dataclass(frozen=True)
class Samples:
    """What the verdicts of each question's samples come to, in percent."""

    # The number of questions, by how many samples they have and how many of those are accepted.
    questions: Counter[tuple[int, int]] = field(default_factory=Counter)
    # The number of questions whose commonest answer is accepted.
    won_votes: int = 0

    def __add__(self, other: "Samples") -> "Samples":
        return Samples(self.questions + other.questions, self.won_votes + other.won_votes)

    def __bool__(self) -> bool:
        return bool(self.questions)

    @property
    def total(self) -> int:
        """The number of samples."""
        return sum(drawn * times for (drawn, _), times in self.questions.items())

    @property
    def fewest(self) -> int:
        """The fewest samples of any question. Those with no prediction at all do not count."""
        return min((drawn for drawn, _ in self.questions if drawn), default=1)

    @property
    def most(self) -> int:
        return max(1, *(drawn for drawn, _ in self.questions))

    @property
    def pass_at(self) -> dict[int, float]:
        """The unbiased chance that one of k samples is accepted (Chen et al., 2021)."""
        sizes = {2**power for power in range(self.fewest.bit_length())} | {self.fewest}
        return {k: self._pass_at(k) for k in sorted(sizes)}

    @property
    def majority(self) -> float:
        """The share of questions whose commonest answer is accepted."""
        return 100 * self.won_votes / self.questions.total()

    def _pass_at(self, k: int) -> float:
        passed = sum(
            times * (1 - Fraction(comb(drawn - right, k), comb(drawn, k)))
            for (drawn, right), times in self.questions.items()
            if drawn
        )
        return float(100 * passed / self.questions.total())

    def __repr__(self) -> str:
        return f"Samples(pass_at={self.pass_at}, majority={self.majority})"


def questions_of(batch: Batch, by: str | None) -> Batch:
    """The batch with one row for each question. Its prediction is missing if all of them are."""
    if batch.samples is None:
        return batch
    for rows in question_rows(batch) if by else ():
        if len({batch.fields[str(by)][row] for row in rows}) > 1:
            raise RowError(
                f"row {batch.ids[rows[0]]}: the samples of one question differ in '{by}'. "
                "Break the scores down by a column of the question, or score each part on its own."
            )
    firsts = [
        min(rows, key=lambda row: batch.predictions[row] is None) for rows in question_rows(batch)
    ]
    return batch.take(firsts)


def samples_of(scored: ScoredBatch) -> Samples:
    batch = scored.batch
    if batch.samples is None:
        return Samples()
    accepted = [value == 1 for value in scored.column("accepted")]
    missing = set(batch.missing)
    silent = missing.union(scored.emptied)
    questions: Counter[tuple[int, int]] = Counter()
    won, answers = 0, _votes(scored)
    for rows in question_rows(batch):
        drawn = 0 if missing.issuperset(rows) else len(rows)
        questions[drawn, sum(accepted[rows.start : rows.stop])] += 1
        # A sample without an answer has no vote.
        voters = [row for row in rows if row not in silent] or rows
        votes = Counter(answers[row] for row in voters)
        won += accepted[max(voters, key=lambda row: votes[answers[row]])]
    return Samples(questions, won)


def _votes(scored: ScoredBatch) -> list[Hashable]:
    """The normalized answers, unless a metric says which answers are the same."""
    votes: list[Hashable] = list(scored.predictions)
    for _, positions, part in scored.branches():
        for metric in part.policy.metrics:
            for row in positions if "exact_match" in metric.column_names else ():
                votes[row] = metric.vote_key(scored.raw_predictions[row], part.policy.normalize)
    return votes
