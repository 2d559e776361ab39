"""How far a policy's verdicts agree with people's, and which steps make the difference."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from normeval.calibration.deciding_steps import DecidingSteps
from normeval.errors import InputError, excerpt
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.examples import Batch, Source
from normeval.scoring.results import Result
from normeval.scoring.scored import ScoredBatch

MAX_EXAMPLES = 20

_LABELS = dict.fromkeys(["true", "yes", "1", "1.0"], True) | dict.fromkeys(
    ["false", "no", "0", "0.0"], False
)


class Verdicts(NamedTuple):
    """What the policy and the person said of one row."""

    accepted: bool
    correct: bool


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


@dataclass(frozen=True)
class StepEffect:
    """The rows whose verdict would be the opposite without one step."""

    step: str
    false_accepts_caused: int
    false_accepts_cured: int
    false_rejects_caused: int
    false_rejects_cured: int


@dataclass(frozen=True)
class Agreement:
    """One policy's verdicts on one system against the labels. Accepts and rejects are counts."""

    system: str
    policy: str
    signature: str
    missing: int
    true_accepts: int
    true_rejects: int
    false_accepts: int
    false_rejects: int
    steps: tuple[StepEffect, ...] = field(repr=False)
    false_accept_examples: tuple[Disagreement, ...] = field(repr=False)
    false_reject_examples: tuple[Disagreement, ...] = field(repr=False)

    @property
    def total(self) -> int:
        return self.true_accepts + self.true_rejects + self.false_accepts + self.false_rejects

    @property
    def accuracy(self) -> float:
        """In percent."""
        return 100 * (self.true_accepts + self.true_rejects) / self.total

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa. It is undefined, and None, if all verdicts and labels are the same."""
        accepted = self.true_accepts + self.false_accepts
        correct = self.true_accepts + self.false_rejects
        by_chance = accepted * (self.total - correct) + correct * (self.total - accepted)
        observed = self.total * (self.false_accepts + self.false_rejects)
        return (by_chance - observed) / by_chance if by_chance else None


class _Tally:
    """One system under one policy, so far."""

    def __init__(self) -> None:
        self.rows: Counter[Verdicts] = Counter()
        self.decided: Counter[tuple[str, Verdicts]] = Counter()
        self.examples: dict[Verdicts, list[Disagreement]] = {FALSE_ACCEPT: [], FALSE_REJECT: []}

    def add(self, batch: Batch, rows: list[Verdicts], deciding: list[list[str]]) -> None:
        self.rows.update(rows)
        for position, (verdicts, steps) in enumerate(zip(rows, deciding, strict=True)):
            self.decided.update((step, verdicts) for step in steps)
            examples = self.examples.get(verdicts)
            if examples is not None and len(examples) < MAX_EXAMPLES:
                row = batch.example(position)
                examples.append(
                    Disagreement(row.id, row.question, row.prediction, row.answers, tuple(steps))
                )

    def agreement(self, result: Result, steps: Sequence[str]) -> Agreement:
        effects = (
            StepEffect(
                step,
                false_accepts_caused=self.decided[step, FALSE_ACCEPT],
                false_accepts_cured=self.decided[step, TRUE_REJECT],
                false_rejects_caused=self.decided[step, FALSE_REJECT],
                false_rejects_cured=self.decided[step, TRUE_ACCEPT],
            )
            for step in steps
        )
        return Agreement(
            result.system,
            result.policy,
            result.signature,
            result.missing,
            true_accepts=self.rows[TRUE_ACCEPT],
            true_rejects=self.rows[TRUE_REJECT],
            false_accepts=self.rows[FALSE_ACCEPT],
            false_rejects=self.rows[FALSE_REJECT],
            steps=tuple(effects),
            false_accept_examples=tuple(self.examples[FALSE_ACCEPT]),
            false_reject_examples=tuple(self.examples[FALSE_REJECT]),
        )


def measure_agreement(
    evaluator: Evaluator,
    sources: Sequence[Source],
    column: str,
    progress: Callable[[float], None] | None = None,
) -> tuple[list[Agreement], list[str]]:
    """The agreement with the labels in `column`, by system and then by policy, and the warnings."""
    deciders = {p.name: DecidingSteps(p, evaluator.no_answer) for p in evaluator.policies}
    tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)

    def observe(source: Source, seen: tuple[Batch, Mapping[str, ScoredBatch]]) -> None:
        batch, scored = seen
        labels = _read_labels(source, batch, column)
        for policy, decider in deciders.items():
            accepted = list(map(bool, scored[policy].column("accepted")))
            rows = list(map(Verdicts, accepted, labels))
            tallies[source.name, policy].add(batch, rows, decider.find(batch, scored[policy]))

    results, warnings = evaluator.run(
        sources, observer=Observer(lambda *seen: seen, observe), progress=progress
    )
    agreements = [tallies[r.system, r.policy].agreement(r, deciders[r.policy].ids) for r in results]
    for agreement in agreements:
        if not agreement.true_accepts + agreement.false_rejects or not (
            agreement.true_rejects + agreement.false_accepts
        ):
            warnings.append(f"{agreement.system}: all labels are the same, so kappa says nothing.")
    return agreements, list(dict.fromkeys(warnings))


def _read_labels(source: Source, batch: Batch, column: str) -> list[bool]:
    labels = []
    for id, value in zip(batch.ids, batch.fields[column], strict=True):
        spelling = (value or "").strip().lower()
        if spelling not in _LABELS:
            problem = f"is {excerpt(value)}" if spelling else "is missing"
            raise InputError(
                f"{source.name}, row {id}: the label in '{column}' {problem}. "
                "Write true or false, yes or no, or 1 or 0, or take the row out."
            )
        labels.append(_LABELS[spelling])
    return labels
