"""Several samples a question: their mean scores, pass@k and the majority vote."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import comb

from normeval.base.errors import RowError
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch, question_rows

MAJORITY = "majority"


@dataclass(frozen=True)
class Samples:
    """What the verdicts of each question's samples come to, in percent."""

    # The number of questions, by how many samples they have and how many of those are accepted.
    questions: Counter[tuple[int, int]] = field(default_factory=Counter)
    # The number of questions whose commonest answer is accepted. A tie gives part of one.
    won_votes: Fraction = Fraction()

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
        """For each power of two up to the fewest samples, and for that number itself."""
        sizes = {2**power for power in range(self.fewest.bit_length())} | {self.fewest}
        return {k: self.pass_rate(k) for k in sorted(sizes)}

    @property
    def majority(self) -> float:
        """The share of questions whose commonest answer is accepted."""
        return float(100 * self.won_votes / self.questions.total())

    def pass_rate(self, k: int) -> float:
        passed = sum(times * pass_chance(*draw, k) for draw, times in self.questions.items())
        return float(100 * passed / self.questions.total())

    def __repr__(self) -> str:
        return f"Samples(pass_at={self.pass_at}, majority={self.majority})"


def questions_of(batch: Batch, grouping: Sequence[str]) -> Batch:
    """The batch with one row for each question. Its prediction is missing if all of them are.

    A question's samples must agree in the `grouping` columns.
    """
    if batch.samples is None:
        return batch
    for name in grouping:
        for rows in question_rows(batch):
            if len({batch.fields[name][row] for row in rows}) > 1:
                raise RowError(
                    f"row {batch.ids[rows[0]]}: the samples of one question differ in '{name}'. "
                    "Group by a column of the question, or score each part on its own."
                )
    firsts = [
        min(rows, key=lambda row: batch.predictions[row] is None) for rows in question_rows(batch)
    ]
    return batch.take(firsts)


def samples_of(scored: ScoredBatch) -> Samples:
    if scored.batch.samples is None:
        return Samples()
    return Samples(Counter(draws(scored)), sum(majorities(scored), Fraction()))


def draws(scored: ScoredBatch) -> Iterator[tuple[int, int]]:
    """For each question: how many samples it has, or 0 if all are missing, and how many pass."""
    # Stored scores have no verdicts unless their policy had a rule for them.
    verdicts = scored.column("accepted" if "accepted" in scored.columns else "exact_match")
    missing = set(scored.batch.missing)
    for rows in question_rows(scored.batch):
        drawn = 0 if missing.issuperset(rows) else len(rows)
        yield drawn, verdicts[rows.start : rows.stop].count(1)


def pass_chance(drawn: int, right: int, k: int) -> Fraction:
    """The unbiased chance that one of k samples is accepted (Chen et al., 2021)."""
    return 1 - Fraction(comb(drawn - right, k), comb(drawn, k)) if drawn else Fraction()


def majorities(scored: ScoredBatch) -> Iterator[Fraction]:
    """For each question: how far its commonest answer is accepted. Tied answers share equally."""
    accepted = [value == 1 for value in scored.column("accepted")]
    # A sample without an answer has no vote.
    silent = {*scored.batch.missing, *scored.emptied}
    answers = _votes(scored)
    for rows in question_rows(scored.batch):
        voters = [row for row in rows if row not in silent] or rows
        votes = Counter(answers[row] for row in voters)
        most = max(votes.values())
        leading = [accepted[row] for row in voters if votes[answers[row]] == most]
        yield Fraction(sum(leading), len(leading))


def with_majority(scored: ScoredBatch) -> ScoredBatch:
    """For samples, with a column in which each row has its question's score in the vote."""
    if scored.batch.samples is None or MAJORITY in scored.columns or not scored.predictions:
        return scored
    shares = zip(question_rows(scored.batch), majorities(scored), strict=True)
    scores = [(*scored.scores[row], float(share)) for rows, share in shares for row in rows]
    return replace(scored, columns=(*scored.columns, MAJORITY), scores=scores)


def _votes(scored: ScoredBatch) -> list[Hashable]:
    """The normalized answers, unless a metric or the verdict says which answers are the same."""
    votes: list[Hashable] = list(scored.predictions)
    for _, positions, part in scored.branches():
        for metric in part.policy.metrics:
            for row in positions if "exact_match" in metric.column_names else ():
                votes[row] = metric.vote_key(scored.raw_predictions[row], part.policy.normalize)
        if part.policy.accept.compares_formulas:
            for row, vote in _votes_by_value(scored, set(positions)):
                votes[row] = vote
    return votes


def _votes_by_value(scored: ScoredBatch, positions: set[int]) -> Iterator[tuple[int, str]]:
    """Within each question, the answers of one value vote for the same text."""
    from normeval.verdict.maths.judging import representatives  # It would slow every start.

    answers = scored.raw_predictions or scored.predictions
    for rows in question_rows(scored.batch):
        own = [row for row in rows if row in positions]
        standing_for = representatives(answers[row] for row in own)
        yield from ((row, standing_for[answers[row]]) for row in own)
