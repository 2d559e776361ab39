"""A better policy: searched on half of the labelled questions, and tested on the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from normeval.auditing.identify.space import shipped_scorers
from normeval.base.errors import InputError, NormevalError, PolicyError
from normeval.labels.labels import Labels
from normeval.metrics.row import Row
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import child_of, load_shipped
from normeval.policy.model import Policy
from normeval.scoring.run import Run
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.stats.intervals import ALPHA, difference_test
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.rule import Accept

FEWEST_QUESTIONS = 20
_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0)
_RELATIVE_TOLERANCES = (None, 0.001, 0.01, 0.05)
_MOST_ROUNDS = 4
# One row more is too often luck to be worth a line of the policy.
_LEAST_GAIN = 2

# Single steps to try, by the key under which a child policy adds them.
_STEPS: dict[str, list[object]] = {
    "extract": [
        "remove_reasoning",
        "extract_final_answer",
        "remove_markdown",
        "extract_first_line",
    ],
    "before": [
        {"unicode_normalize": {"form": "NFKC", "keep_values": True}},
        {"aliases": {"common": True}},
        *("fold_accents", "fold_quotes", "fold_dashes", "detokenize", "expand_contractions"),
        *("numbers", "dates", "units"),
    ],
}

# The keys of a child policy.
Changes = dict[str, Any]
_Move = Callable[[Changes], Changes]


class _LabelledRow(NamedTuple):
    prediction: str | None
    golds: Sequence[str]
    question: str | None
    # The columns by which a policy selects.
    fields: dict[str, str | None]
    correct: bool


class Half(NamedTuple):
    """Accuracies on some labelled rows, in percent."""

    rows: int
    parent: float
    tuned: float


@dataclass(frozen=True)
class Tuning:
    """The tuned policy is `changes` to the parent or, if one did better, to a `shipped` policy.

    The gain over the parent is on the held-out rows.
    """

    parent: str
    shipped: str | None
    changes: Changes
    tuning: Half
    held_out: Half
    low: float
    high: float
    p_value: float

    @property
    def accept(self) -> dict[str, Any]:
        return dict(self.changes.get("accept", {}))

    @property
    def gain(self) -> float:
        return self.held_out.tuned - self.held_out.parent

    @property
    def beats_parent(self) -> bool:
        """Whether the gain is beyond noise."""
        return self.gain > 0 and self.p_value < ALPHA


class _Judge:
    """Labelled rows under any number of policies. Policies with the same steps share their work."""

    def __init__(self, no_answer: Sequence[str], cases: Sequence[_LabelledRow]) -> None:
        self._no_answer, self.cases = no_answer, cases
        self._prepared: dict[str, dict[int, Row | None]] = {}

    def agreement(self, policy: Policy) -> Callable[[int], bool]:
        """Whether the policy's verdict on the case at a position is its label."""
        scorers = {id(own): Scorer(own, self._no_answer) for own in policy.branches}
        without_rule = (own.replace(accept=Accept.model_construct()) for own in policy.branches)
        rows = self._prepared.setdefault(" ".join(own.digest for own in without_rule), {})

        def agrees(position: int) -> bool:
            prediction, golds, question, fields, correct = self.cases[position]
            scorer = scorers[id(branch_for(policy, fields))]
            if prediction is not None and position not in rows:
                rows[position] = scorer.prepare(prediction, golds, question)
            row = rows.get(position)
            return (row is not None and scorer.accepts(row)) == correct

        return agrees

    def agreeing(self, policy: Policy) -> list[bool]:
        return list(map(self.agreement(policy), range(len(self.cases))))

    def mended(self, policy: Policy, before: Sequence[bool]) -> int:
        """How many wrong verdicts it puts right. Those rows are few, and bound its gain."""
        wrong = (position for position, agreed in enumerate(before) if not agreed)
        try:
            return sum(map(self.agreement(policy), wrong))
        except NormevalError:  # It needs an extra that is not installed, or gave up on a row.
            return 0

    def if_better(self, policy: Policy, before: Sequence[bool], least: int) -> list[bool] | None:
        """Its agreement, if it gains `least` rows. It stops as soon as too many are broken."""
        agrees, after = self.agreement(policy), list(before)
        spare = before.count(False) - least
        try:
            for position in sorted(range(len(before)), key=before.__getitem__):
                after[position] = agrees(position)
                spare -= not after[position]
                if spare < 0:
                    return None
        except NormevalError:
            return None
        return after


def tune_rule(run: Run, labels: Labels) -> Tuning:
    """For the run's one policy."""
    import numpy as np

    [parent] = run.policies
    searched, held_out = (_Judge(run.no_answer, cases) for cases in _halves(run, labels))
    at_first = searched.agreeing(parent)
    # No file can extend a function.
    start = load_shipped(DEFAULT_POLICY) if parent.function else parent
    changes, agreed = _search(start, searched, run.stage(0, 2))
    if rival := _best_shipped(searched, at_first):
        of_rival, rival_agreed = _search(rival, searched, run.stage(1, 2))
        if sum(rival_agreed) >= sum(agreed) + _LEAST_GAIN:
            start, changes, agreed = rival, of_rival, rival_agreed
    before, after = held_out.agreeing(parent), held_out.agreeing(child_of(start, changes))
    interval, p_value = difference_test(np.subtract(after, before, dtype=float))
    shipped = None if start is parent else start.name
    halves = _half(at_first, agreed), _half(before, after)
    return Tuning(parent.name, shipped, changes, *halves, *interval, p_value)


def _half(parent: Sequence[bool], tuned: Sequence[bool]) -> Half:
    return Half(len(parent), 100 * sum(parent) / len(parent), 100 * sum(tuned) / len(tuned))


def _halves(run: Run, labels: Labels) -> list[list[_LabelledRow]]:
    """All answers to one question fall in the same half, or the test would repeat the search."""
    questions: dict[bytes, list[_LabelledRow]] = {}
    for batch in (batch for task in run.tasks for batch in task.source.batches()):
        for position, label in enumerate(labels.of(batch)):
            if label is None:
                continue
            example = batch.example(position)
            fields = {name: batch.fields[name][position] for name in run.fields}
            case = _LabelledRow(
                example.prediction, example.answers, example.question, fields, label
            )
            key = blake2b(ascii(example.question or example.id).encode(), digest_size=8).digest()
            questions.setdefault(key, []).append(case)
    if len(questions) < FEWEST_QUESTIONS:
        raise InputError(
            f"--tune needs labels on at least {FEWEST_QUESTIONS} questions, and has "
            f"{len(questions)}. Label more; a few hundred can show a gain."
        )
    shuffled = [questions[key] for key in sorted(questions)]
    return [[case for cases in shuffled[half::2] for case in cases] for half in (0, 1)]


def _best_shipped(judge: _Judge, of_parent: list[bool]) -> Policy | None:
    """The one that beats the parent by most. Those for one language are left out."""
    rivals = [own for own in shipped_scorers(()) if not (own.reference and own.reference.language)]
    promise = {own.name: judge.mended(own, of_parent) for own in rivals}
    best, agreed = None, of_parent
    for rival in sorted(rivals, key=lambda own: -promise[own.name]):
        if sum(of_parent) + promise[rival.name] < sum(agreed) + _LEAST_GAIN:
            break
        if after := judge.if_better(rival, agreed, _LEAST_GAIN):
            best, agreed = rival, after
    return best


def _search(start: Policy, judge: _Judge, run: Run) -> tuple[Changes, list[bool]]:
    """Try every single change, then keep those that still help, the most promising first."""
    moves, agreed = list(_moves(start)), judge.agreeing(start)
    changes: Changes = {}
    for round in range(_MOST_ROUNDS):
        helpful: dict[_Move, list[bool]] = {}
        promising = []
        for number, move in enumerate(moves, 1):
            child = _child(start, move(changes))
            if child and judge.mended(child, agreed) >= _LEAST_GAIN:
                promising.append(move)
                if after := judge.if_better(child, agreed, _LEAST_GAIN):
                    helpful[move] = after
            run.report_progress((round + number / len(moves)) / _MOST_ROUNDS)
        if not helpful:
            break
        best, *others = sorted(helpful, key=lambda own: -sum(helpful[own]))
        changes, agreed = best(changes), helpful[best]
        for move in others:
            child = _child(start, move(changes))
            if child and (after := judge.if_better(child, agreed, _LEAST_GAIN)):
                changes, agreed = move(changes), after
        # Under another metric, what mended nothing so far may do so.
        if "metric" not in changes.get("accept", {}):
            moves = promising
    return changes, agreed


def _child(start: Policy, changes: Changes) -> Policy | None:
    try:
        return child_of(start, changes)
    except PolicyError:  # It has that step already, or one of its branches lacks it.
        return None


def _moves(policy: Policy) -> Iterator[_Move]:
    first = policy.branches[0]
    inherited = first.accept.model_dump(mode="json")

    def with_rule(changes: Changes, keys: dict[str, Any]) -> Changes:
        rule = changes.get("accept", {}) | keys
        rule = {key: value for key, value in rule.items() if value != inherited[key]}
        return {key: value for key, value in (changes | {"accept": rule}).items() if value}

    def setting(**keys: object) -> _Move:
        return lambda changes: with_rule(changes, keys)

    def switching(key: str, name: str) -> _Move:
        def move(changes: Changes) -> Changes:
            names = changes.get("accept", {}).get(key, inherited[key])
            return with_rule(changes, {key: sorted({name}.symmetric_difference(names))})

        return move

    def adding(key: str, entry: object) -> _Move:
        return lambda changes: changes | {key: [*changes.get(key, ()), entry]}

    for metric in dict.fromkeys(["recall", "f1", first.accept.metric]):
        if metric in policy.columns and metric not in ("exact_match", "contains"):
            yield from (setting(metric=metric, threshold=least) for least in _THRESHOLDS)
    yield setting(metric="contains", threshold=1.0)
    # `equal_values` says what kind of answers these are, and needs an extra.
    yield from (switching("tolerate", name) for name in TOLERANCES if name != "equal_values")
    yield from (switching("guards", name) for name in GUARDS)
    yield from (setting(relative_tolerance=share) for share in _RELATIVE_TOLERANCES)
    yield from (adding(key, entry) for key, entries in _STEPS.items() for entry in entries)
    yield from (adding("without", step.id) for step in (*first.extract, *first.steps))
