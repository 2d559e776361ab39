"""The collector that sets every verdict beside its label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from normeval.auditing.ablation.deciding import DecidingSteps
from normeval.base.errors import Notice, counted
from normeval.labels.agreement import (
    FALSE_ACCEPT,
    FALSE_REJECT,
    TRUE_ACCEPT,
    TRUE_REJECT,
    Agreement,
    Disagreement,
    StepEffect,
    Verdicts,
    counts_by,
)
from normeval.labels.labels import Labels
from normeval.scoring.batch import Batch
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.result import NO_VALUE, Result
from normeval.scoring.run import Collector, Run, Scored, Task, batch_of
from normeval.scoring.scored import ScoredBatch
from normeval.stats.estimate import looks_random

MAX_EXAMPLES = 20
_VARIED_EXAMPLES = 3
# Judging a long answer again without each step takes four times as long as scoring it. Past this
# size, that is done for every error but only for a sample of the long answers judged rightly.
LARGE_BYTES = 2 * 2**20
_LONG_CHARACTERS = 50
_LEAST_THINNING = 10
# The larger the file, the thinner a sample is just as good.
_SAMPLED_BYTES = 2**19

_Counted = Counter[tuple[str, Verdicts]]


class _Examples:
    """The first errors of one kind, and the first few that are from different questions."""

    def __init__(self) -> None:
        self.first: list[Disagreement] = []
        self.varied: dict[object, Disagreement] = {}

    def add(self, example: Disagreement) -> None:
        if len(self.first) < MAX_EXAMPLES:
            self.first.append(example)
        if len(self.varied) < _VARIED_EXAMPLES:
            # Where the rows lack their question, equal golds are the best sign of it.
            self.varied.setdefault(example.question or example.golds, example)

    def extend(self, later: "_Examples") -> None:
        self.first = (self.first + later.first)[:MAX_EXAMPLES]
        for question, example in later.varied.items():
            if len(self.varied) < _VARIED_EXAMPLES:
                self.varied.setdefault(question, example)


@dataclass
class _LabelTally:
    """One system under one policy: its rows by reason, by group and by deciding step."""

    reasons: _Counted = field(default_factory=Counter)
    groups: _Counted = field(default_factory=Counter)
    decided: _Counted = field(default_factory=Counter)
    unexamined: int = 0
    examples: dict[Verdicts, _Examples] = field(
        default_factory=lambda: {FALSE_ACCEPT: _Examples(), FALSE_REJECT: _Examples()}
    )

    def add(self, other: "_LabelTally") -> None:
        self.reasons += other.reasons
        self.groups += other.groups
        self.decided += other.decided
        self.unexamined += other.unexamined
        for kind, examples in self.examples.items():
            examples.extend(other.examples[kind])


class _LabelExaminer:
    def __init__(self, run: Run, labels: Labels, one_in: int) -> None:
        self._labels, self._by, self._one_in = labels, run.by, one_in
        self.deciders = {p.name: DecidingSteps(p, run.no_answer) for p in run.policies}

    def __call__(self, scored: Scored) -> dict[str, _LabelTally]:
        batch = batch_of(scored)
        labels = list(zip(self._labels.of(batch), self._labels.copied(batch), strict=True))
        return {name: self._tally(own, labels) for name, own in scored.items()}

    def _tally(
        self, scored: ScoredBatch, labels: Sequence[tuple[bool | None, bool]]
    ) -> _LabelTally:
        batch = scored.batch
        judged = [scored.verdict(row) for row in range(len(batch))]
        rows = [Verdicts(own.accepted, *label) for own, label in zip(judged, labels, strict=True)]
        tally = _LabelTally(Counter(zip((verdict.reason for verdict in judged), rows, strict=True)))
        if self._by is not None:
            values = (value or NO_VALUE for value in batch.fields[self._by])
            tally.groups.update(zip(values, rows, strict=True))
        weights = self._weights(batch, rows)
        labelled = sum(own.correct is not None and not own.is_copied for own in rows)
        tally.unexamined = labelled - len(weights)
        for row, steps in self.deciders[scored.policy.name].find(scored, weights).items():
            tally.decided.update({(step, rows[row]): weights[row] for step in steps})
            if rows[row] in tally.examples:
                tally.examples[rows[row]].add(_disagreement(scored, row, steps))
        return tally

    def _weights(self, batch: Batch, rows: Sequence[Verdicts]) -> dict[int, int]:
        """The labelled rows whose steps are examined, and how many rows each stands for."""
        weights = {}
        for row, (accepted, correct, is_copied) in enumerate(rows):
            if correct is None or is_copied:
                continue
            is_sampled = (
                accepted == correct and len(batch.filled_predictions[row]) > _LONG_CHARACTERS
            )
            weight = self._one_in if is_sampled else 1
            if crc32(ascii(str(batch.ids[row])).encode()) % weight == 0:
                weights[row] = weight
        return weights


def _disagreement(scored: ScoredBatch, row: int, steps: Sequence[str]) -> Disagreement:
    own, verdict = scored.batch.example(row), scored.verdict(row)
    extracted = None if own.prediction is None else str(scored.raw_predictions[row])
    given = own.id, own.question, own.prediction, own.answers
    return Disagreement(*given, tuple(steps), extracted, verdict.reason, verdict.gold)


class AgreementCollector(Collector[dict[str, _LabelTally], list[Agreement]]):
    """Unless `exact`, what the steps cured is counted on a sample of a large input."""

    def __init__(self, run: Run, results: ResultsCollector, labels: Labels, exact: bool) -> None:
        size = max(task.source.size_in_bytes for task in run.tasks)
        one_in = 1 if exact or size <= LARGE_BYTES else max(_LEAST_THINNING, size // _SAMPLED_BYTES)
        self._results, self._examiner = results, _LabelExaminer(run, labels, one_in)
        self._tallies: defaultdict[tuple[str, str], _LabelTally] = defaultdict(_LabelTally)

    def examiner(self, task: Task) -> Callable[[Scored], dict[str, _LabelTally]]:
        return self._examiner

    def merge(self, task: Task, part: dict[str, _LabelTally]) -> None:
        for policy, tally in part.items():
            self._tallies[task.source.name, policy].add(tally)

    def finish(self) -> list[Agreement]:
        return list(map(self._agreement, self._results.finish()))

    def _agreement(self, result: Result) -> Agreement:
        tally = self._tallies[result.system, result.policy]
        effects = (
            StepEffect(
                step,
                false_accepts_caused=tally.decided[step, FALSE_ACCEPT],
                false_accepts_cured=tally.decided[step, TRUE_REJECT],
                false_rejects_caused=tally.decided[step, FALSE_REJECT],
                false_rejects_cured=tally.decided[step, TRUE_ACCEPT],
            )
            for step in self._examiner.deciders[result.policy].ids
        )
        reasons = counts_by(tally.reasons.items())
        return Agreement(
            sum((counts.verdicts for counts in reasons.values()), Counter()),
            result.system,
            result.policy,
            result.signature,
            result.missing,
            scores={name: result.percent(name) for name in (*result.headline, "accepted")},
            reasons=dict(sorted(reasons.items(), key=lambda item: (-item[1].rows, item[0]))),
            by=dict(sorted(counts_by(tally.groups.items()).items())),
            steps=tuple(effects),
            unexamined_rows=tally.unexamined,
            false_accept_examples=tuple(tally.examples[FALSE_ACCEPT].first),
            false_reject_examples=tuple(tally.examples[FALSE_REJECT].first),
            varied_examples={
                kind: tuple(examples.varied.values()) for kind, examples in tally.examples.items()
            },
        )


def agreement_warnings(agreement: Agreement) -> Iterator[Notice]:
    right = agreement.true_accepts + agreement.false_rejects
    if right in (0, agreement.total):
        text = f"{agreement.system}: all labels are the same, so kappa says nothing."
        yield Notice("same-labels", text)
    if agreement.copied:
        yield Notice(
            "copied-labels",
            f"{agreement.system}: the labels of {counted(agreement.copied, 'row')} were copied "
            "from a rule. They are in the estimate, but accuracy and kappa are for the other rows.",
        )
    if agreement.unexamined_rows:
        yield Notice(
            "sampled-steps",
            f"{agreement.system}: under {agreement.policy}, the steps' cured counts are estimates, "
            "from a sample of the long answers judged rightly. --exact-steps takes all.",
        )
    if not looks_random(agreement.strata):
        yield Notice(
            "biased-sample",
            f"{agreement.system}: the labelled rows are accepted far more, or less, often than the "
            "others, so they are hardly a random sample. Draw one with `normeval sample`.",
        )
