"""How far a policy's verdicts agree with labels, and where they do not."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from normeval.stats.estimate import Estimate, Stratum, estimate_from


class Verdicts(NamedTuple):
    """What the policy and the label say of one row. `correct` is None where there is no label."""

    accepted: bool
    correct: bool | None
    # A label that was copied from a rule is no evidence for a rule. It enters the estimate alone.
    is_copied: bool = False


TRUE_ACCEPT = Verdicts(accepted=True, correct=True)
FALSE_ACCEPT = Verdicts(accepted=True, correct=False)
FALSE_REJECT = Verdicts(accepted=False, correct=True)
TRUE_REJECT = Verdicts(accepted=False, correct=False)


@dataclass(frozen=True)
class Disagreement:
    """A row on which the policy is wrong. It would be right without any one of `steps`."""

    id: str
    question: str | None
    prediction: str | None
    golds: tuple[str, ...]
    steps: tuple[str, ...]
    extracted_prediction: str | None
    reason: str
    # The gold that decided the verdict, or came nearest.
    gold: str | None


@dataclass(frozen=True)
class StepEffect:
    """The rows whose verdict would be the opposite without one step."""

    step: str
    false_accepts_caused: int
    false_accepts_cured: int
    false_rejects_caused: int
    false_rejects_cured: int


@dataclass(frozen=True)
class Counts:
    """Some rows' verdicts against their labels. Accepts and rejects are counts of rows."""

    verdicts: Counter[Verdicts] = field(repr=False, hash=False)

    @property
    def true_accepts(self) -> int:
        return self.verdicts[TRUE_ACCEPT]

    @property
    def true_rejects(self) -> int:
        return self.verdicts[TRUE_REJECT]

    @property
    def false_accepts(self) -> int:
        return self.verdicts[FALSE_ACCEPT]

    @property
    def false_rejects(self) -> int:
        return self.verdicts[FALSE_REJECT]

    @property
    def total(self) -> int:
        """The labelled rows."""
        return self.true_accepts + self.true_rejects + self.false_accepts + self.false_rejects

    @property
    def rows(self) -> int:
        """All the rows, labelled or not."""
        return self.verdicts.total()

    @property
    def copied(self) -> int:
        return sum(count for own, count in self.verdicts.items() if own.is_copied)

    @property
    def accuracy(self) -> float | None:
        """In percent of the labelled rows. None if there are none."""
        return 100 * (self.true_accepts + self.true_rejects) / self.total if self.total else None

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. It is undefined, and None, if all verdicts and labels are the same."""
        accepted = self.true_accepts + self.false_accepts
        correct = self.true_accepts + self.false_rejects
        by_chance = accepted * (self.total - correct) + correct * (self.total - accepted)
        observed = self.total * (self.false_accepts + self.false_rejects)
        return (by_chance - observed) / by_chance if by_chance else None

    @property
    def estimate(self) -> Estimate:
        """The share of all the rows that are right, if the labelled ones were drawn at random."""
        return estimate_from(self.strata)

    @property
    def strata(self) -> list[Stratum]:
        strata = []
        for accepted in (True, False):
            rows: Counter[bool | None] = Counter()
            for own, count in self.verdicts.items():
                rows[own.correct] += count if own.accepted == accepted else 0
            right, wrong, unknown = rows[True], rows[False], rows[None]
            strata.append(Stratum(accepted, right + wrong + unknown, right + wrong, right))
        return strata


@dataclass(frozen=True)
class Agreement(Counts):
    """One policy's verdicts on one system against the labels."""

    system: str
    policy: str
    signature: str
    missing: int
    # EM, F1 and `accepted` over all the rows, in percent.
    scores: Mapping[str, float] = field(hash=False)
    # The rows by the verdict's reason, the commonest first, and by the `by` column.
    reasons: Mapping[str, Counts] = field(repr=False, hash=False)
    by: Mapping[str, Counts] = field(repr=False, hash=False)
    steps: tuple[StepEffect, ...] = field(repr=False)
    # The labelled rows that a sample stands in for, in what the steps cured.
    unexamined_rows: int
    false_accept_examples: tuple[Disagreement, ...] = field(repr=False)
    false_reject_examples: tuple[Disagreement, ...] = field(repr=False)
    # A few of each kind of error, from different questions.
    varied_examples: Mapping[Verdicts, tuple[Disagreement, ...]] = field(repr=False, hash=False)

    @property
    def accuracy(self) -> float:
        """In percent of the labelled rows."""
        return super().accuracy or 0.0

    @property
    def overstatement(self) -> dict[str, float]:
        """Each of `scores` less the estimate, in points."""
        return {name: score - self.estimate.value for name, score in self.scores.items()}


def counts_by(rows: Iterable[tuple[tuple[str, Verdicts], int]]) -> dict[str, Counts]:
    groups: dict[str, Counter[Verdicts]] = {}
    for (value, verdicts), count in rows:
        groups.setdefault(value, Counter())[verdicts] += count
    return {value: Counts(group) for value, group in groups.items()}
