"""A better `accept` rule: searched on half of the labelled questions, and tested on the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from normeval.base.errors import InputError
from normeval.labels.labels import Labels
from normeval.metrics.row import Row
from normeval.policy.model import Policy
from normeval.scoring.run import Run
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import split_by_branch
from normeval.scoring.workers import mapper_for
from normeval.stats.intervals import ALPHA, difference_test
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.rule import Accept

FEWEST_QUESTIONS = 20
_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0)
_RELATIVE_TOLERANCES = (None, 0.001, 0.01, 0.05)
_MOST_ROUNDS = 4
# One row more is too often luck to be worth a line of the policy.
_LEAST_GAIN = 2

# Keys of `accept`, as a child policy would give them.
Changes = dict[str, Any]
_Move = Callable[[Changes], Changes]


class _LabelledRow(NamedTuple):
    branch: int
    # None where no rule can accept it: the prediction is missing, or has no answer.
    row: Row | None
    correct: bool


class Half(NamedTuple):
    """Accuracies on some labelled rows, in percent."""

    rows: int
    parent: float
    tuned: float


@dataclass(frozen=True)
class Tuning:
    """`accept` holds the keys that differ from the parent's. The gain is on the held-out rows."""

    parent: str
    accept: Changes
    tuning: Half
    held_out: Half
    low: float
    high: float
    p_value: float

    @property
    def gain(self) -> float:
        return self.held_out.tuned - self.held_out.parent

    @property
    def beats_parent(self) -> bool:
        """Whether the gain is beyond noise."""
        return self.gain > 0 and self.p_value < ALPHA


class _Judge:
    """Cases that are normalized once, and judged under any number of rules."""

    def __init__(
        self, policy: Policy, no_answer: Sequence[str], cases: Sequence[_LabelledRow]
    ) -> None:
        self._policy, self._no_answer, self.cases = policy, no_answer, cases

    def agreeing(self, changes: Changes) -> list[bool]:
        scorers = []
        for branch in self._policy.branches:
            rule = Accept.model_validate(branch.accept.options() | changes)
            scorers.append(Scorer(branch.replace(accept=rule), self._no_answer))
        return [
            (row is not None and scorers[branch].accepts(row)) == correct
            for branch, row, correct in self.cases
        ]

    def __call__(self, changes: Changes) -> int:
        return sum(self.agreeing(changes))


def tune_rule(run: Run, labels: Labels) -> Tuning:
    """For the run's one policy."""
    import numpy as np

    [policy] = run.policies
    searched, held_out = (
        _Judge(policy, run.no_answer, cases) for cases in _halves(policy, run, labels)
    )
    changes = _search(policy, searched, run)
    before, after = held_out.agreeing({}), held_out.agreeing(changes)
    interval, p_value = difference_test(np.subtract(after, before, dtype=float))
    return Tuning(
        policy.name,
        changes,
        _half(searched.agreeing({}), searched.agreeing(changes)),
        _half(before, after),
        *interval,
        p_value,
    )


def _half(parent: Sequence[bool], tuned: Sequence[bool]) -> Half:
    return Half(len(parent), 100 * sum(parent) / len(parent), 100 * sum(tuned) / len(tuned))


def _halves(policy: Policy, run: Run, labels: Labels) -> list[list[_LabelledRow]]:
    """All answers to one question fall in the same half, or the test would repeat the search."""
    scorers = [Scorer(branch) for branch in policy.branches]
    questions: dict[bytes, list[_LabelledRow]] = {}
    for batch in (batch for task in run.tasks for batch in task.source.batches()):
        own = labels.of(batch)
        for n, positions in split_by_branch(policy, batch):
            for position in positions:
                if (label := own[position]) is None:
                    continue
                example = batch.example(position)
                prediction, golds, question = example.prediction, example.answers, example.question
                row = (
                    None if prediction is None else scorers[n].prepare(prediction, golds, question)
                )
                key = blake2b(ascii(question or example.id).encode(), digest_size=8).digest()
                questions.setdefault(key, []).append(_LabelledRow(n, row, label))
    if len(questions) < FEWEST_QUESTIONS:
        raise InputError(
            f"--tune needs labels on at least {FEWEST_QUESTIONS} questions, and has "
            f"{len(questions)}. Label more; a few hundred can show a gain."
        )
    shuffled = [questions[key] for key in sorted(questions)]
    return [[case for cases in shuffled[half::2] for case in cases] for half in (0, 1)]


def _search(policy: Policy, judge: _Judge, run: Run) -> Changes:
    """Try every single change, then keep those that still help, the most promising first."""
    parent = policy.branches[0].accept.model_dump(mode="json")
    moves = list(_moves(policy))
    size = len(moves) * sum(len(case.row.output) for case in judge.cases if case.row)

    def changed(rule: Changes) -> Changes:
        return {key: value for key, value in rule.items() if value != parent[key]}

    rule, best = parent, judge({})
    for round in range(_MOST_ROUNDS):
        start, counts = best, []
        for count in mapper_for(run.jobs, size)(judge, [changed(move(rule)) for move in moves]):
            counts.append(count)
            run.report_progress((round + len(counts) / len(moves)) / _MOST_ROUNDS)
        for count, move in sorted(zip(counts, moves, strict=True), key=lambda pair: -pair[0]):
            if count < start + _LEAST_GAIN:
                break
            if (count := judge(changed(move(rule)))) >= best + _LEAST_GAIN:
                rule, best = move(rule), count
        if best == start:
            break
    return changed(rule)


def _moves(policy: Policy) -> Iterator[_Move]:
    def setting(**keys: object) -> _Move:
        return lambda rule: rule | keys

    def switching(key: str, name: str) -> _Move:
        return lambda rule: rule | {key: sorted({name}.symmetric_difference(rule[key]))}

    for metric in dict.fromkeys(["recall", "f1", policy.branches[0].accept.metric]):
        if metric in policy.columns and metric not in ("exact_match", "contains"):
            yield from (setting(metric=metric, threshold=least) for least in _THRESHOLDS)
    yield setting(metric="contains", threshold=1.0)
    # `equal_values` says what kind of answers these are, and needs an extra.
    yield from (switching("tolerate", name) for name in TOLERANCES if name != "equal_values")
    yield from (switching("guards", name) for name in GUARDS)
    yield from (setting(relative_tolerance=share) for share in _RELATIVE_TOLERANCES)
