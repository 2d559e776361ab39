"""What changed between two runs on the same questions."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from math import fsum
from typing import NamedTuple

from normeval.base.errors import InputError, Notice, excerpt
from normeval.metrics.standard import HEADLINE_METRICS, Score
from normeval.scoring.batch import Batch
from normeval.scoring.results.gates import column_named
from normeval.scoring.results.pairing import (
    KeptScores,
    column,
    partners,
    question_key,
    repeat_warnings,
)
from normeval.scoring.run import Collector, Run, Scored, Task
from normeval.scoring.scored import ScoredBatch, question_rows
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals
from normeval.stats.intervals import PLACES, Interval, difference_test


class MetricChange(NamedTuple):
    """In percent and points. `difference` is the new score less the old."""

    old: float
    new: float
    difference: float
    interval: Interval
    p_value: float


class ChangedRow(NamedTuple):
    """With samples, the predictions are lists and the scores their means."""

    id: str
    question: str | None
    answers: list[str]
    old_prediction: str | list[str | None] | None
    new_prediction: str | list[str | None] | None
    old_score: float
    new_score: float
    # Whether the lenient policy gives both predictions the same verdict.
    form_only: bool


@dataclass(frozen=True, repr=False)
class Change:
    """From the old run to the new. `fixed` and `broken` are where `metric` rose and fell."""

    systems: tuple[str, str]
    policies: tuple[str, str]
    # None for stored scores that carry none.
    signatures: tuple[str | None, str | None]
    total: int
    metrics: dict[str, MetricChange]
    metric: str
    fixed: list[ChangedRow]
    broken: list[ChangedRow]
    lenient: str
    # The metrics that tables show.
    headline: list[str]

    @property
    def system(self) -> str:
        return self.systems[1]

    @property
    def policy(self) -> str:
        return self.policies[1]

    @cached_property
    def form_points(self) -> float:
        """The part of the change in `metric` that comes from rows that changed only in form."""
        rows = (row for row in chain(self.fixed, self.broken) if row.form_only)
        return 100 * fsum(row.new_score - row.old_score for row in rows) / self.total

    @property
    def label(self) -> str:
        systems, policies = (" to ".join(dict.fromkeys(x)) for x in (self.systems, self.policies))
        return f"{systems} under {policies}"

    def __repr__(self) -> str:
        return f"<Change {self.label}: {len(self.fixed)} fixed, {len(self.broken)} broken>"


@dataclass(frozen=True)
class KeptTable:
    """All of one system's row scores under one policy."""

    system: str
    signature: str | None
    scored: ScoredBatch
    is_stored: bool


class TableCollector(Collector[Scored, dict[Task, list[KeptTable]]]):
    """Keeps every row with its scores, and gives a table for each task and policy."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._batches: dict[Task, list[Scored]] = defaultdict(list)

    def examiner(self, task: Task) -> Callable[[Scored], Scored]:
        return _without_texts

    def merge(self, task: Task, part: Scored) -> None:
        self._batches[task].append(part)

    def finish(self) -> dict[Task, list[KeptTable]]:
        return {task: list(self._tables(task, parts)) for task, parts in self._batches.items()}

    def _tables(self, task: Task, parts: list[Scored]) -> Iterator[KeptTable]:
        rows = _joined([part[task.policies[0].name].batch for part in parts])
        for policy in task.policies:
            scores = [values for part in parts for values in part[policy.name].scores]
            whole = replace(parts[0][policy.name], batch=rows, scores=scores)
            is_stored = policy.name in task.stored
            signature = None if is_stored else self._run.signature(policy)
            yield KeptTable(task.source.name, signature, whole, is_stored)


def _without_texts(scored: Scored) -> Scored:
    return {
        name: ScoredBatch(own.batch, own.policy, own.columns, own.scores)
        for name, own in scored.items()
    }


def _joined(batches: Sequence[Batch]) -> Batch:
    first = batches[0]
    return Batch(
        [str(id) for batch in batches for id in batch.ids],
        [text for batch in batches for text in batch.predictions],
        [golds for batch in batches for golds in batch.answers],
        [batch.question(row) for batch in batches for row in range(len(batch))],
        samples=first.samples and [count for batch in batches for count in batch.samples or ()],
        is_numbered=not first.has_ids,
    )


def change_between(
    old: KeptTable, new: KeptTable, metric: str | None, lenient: Scorer
) -> tuple[Change, list[Notice]]:
    """The change and its warnings. Without a `metric`, the verdict says what is fixed or broken."""
    shared = [name for name in new.scored.columns if name in old.scored.columns]
    headline = [name for name in dict.fromkeys(_headline(new) + _headline(old)) if name in shared]
    verdict = "accepted" if "accepted" in headline else headline[0]
    metric = column_named(metric, shared) if metric else verdict
    old_scores, new_scores = map(_keyed_scores, (old, new), _question_names(old, new))
    order = partners(new_scores, old_scores, (new.system, old.system))
    old_totals, new_totals = (
        Totals.of(own.scored.question_scores(), own.scored.columns) for own in (old, new)
    )
    gain = new_totals.gain_over(old_totals)
    metrics = {
        name: MetricChange(
            old_totals.percent(name),
            new_totals.percent(name),
            gain.percent(name),
            *difference_test(column(new_scores, name) - column(old_scores, name)[order]),
        )
        for name in shared
    }
    before, after = old_scores[0].scores[metric], new_scores[0].scores[metric]
    old_rows, new_rows = (list(question_rows(own.scored.batch)) for own in (old, new))
    changed = [
        _changed_row(
            old.scored.batch.take(old_rows[partner]),
            new.scored.batch.take(new_rows[question]),
            (before[partner], after[question]),
            lenient,
        )
        for question, partner in enumerate(order)
        if round(after[question] - before[partner], PLACES)
    ]
    change = Change(
        (old.system, new.system),
        (old.scored.policy.name, new.scored.policy.name),
        (old.signature, new.signature),
        len(new_rows),
        metrics,
        metric,
        [row for row in changed if row.new_score > row.old_score],
        [row for row in changed if row.new_score < row.old_score],
        lenient.policy.name,
        list(dict.fromkeys([*headline, metric])),
    )
    return change, repeat_warnings(new.system, new_scores)


def _headline(table: KeptTable) -> tuple[str, ...]:
    """Stored scores may be all that is known of their policy."""
    scored, policy = table.scored, table.scored.policy
    if not table.is_stored or (policy.reference and set(policy.headline) <= set(scored.columns)):
        return policy.headline
    further = [name for name in scored.columns if name not in Score._fields]
    # Without a rule for it, the verdict repeats exact match.
    if "accepted" in scored.columns and scored.column("accepted") != scored.column("exact_match"):
        further.append("accepted")
    return (*HEADLINE_METRICS, *further)


def _keyed_scores(table: KeptTable, names: Sequence[str | None]) -> list[KeptScores]:
    batch, columns = table.scored.batch, table.scored.columns
    golds = (batch.answers[rows.start] for rows in question_rows(batch))
    keys = array("Q", map(question_key, names or repeat(None), golds))
    return [KeptScores.of(keys, table.scored.question_scores(), columns, columns)]


def _question_names(old: KeptTable, new: KeptTable) -> Sequence[Sequence[str | None]]:
    """What both runs call their questions: ids, or else texts, or else nothing."""
    questions = [
        own.scored.batch.take([rows.start for rows in question_rows(own.scored.batch)])
        for own in (old, new)
    ]
    ids = [list(map(str, batch.ids)) for batch in questions]
    # A per-example file has row numbers for ids where its input had none.
    numbered = [
        (table.is_stored or not batch.has_ids) and own == list(map(str, range(1, len(own) + 1)))
        for table, batch, own in zip((old, new), questions, ids, strict=True)
    ]
    unmatched = set(ids[0]) ^ set(ids[1])
    if unmatched and not any(numbered):
        first = min(unmatched)
        raise InputError(
            f"The runs must hold the same questions, but {len(unmatched):,} of the ids are in only "
            f"one, such as {excerpt(first)} in '{(old if first in ids[0] else new).system}'. "
            "With --gold FILE, a question that a run lacks scores 0."
        )
    if not unmatched and not all(numbered):
        return ids
    texts = [[text or None for text in batch.questions or ()] for batch in questions]
    return texts if set(texts[0]) == set(texts[1]) else [[], []]


def _changed_row(
    old: Batch, new: Batch, scores: tuple[float, float], lenient: Scorer
) -> ChangedRow:
    """Each batch has the samples of one question."""
    question = new.question(0) or old.question(0) or None

    def accepted(samples: Batch) -> float:
        golds = samples.answers[0]
        verdicts = [lenient.score(text, golds, question).accepted for text in samples.predictions]
        return sum(verdicts) / len(verdicts)

    was, now = (own.predictions if len(own) > 1 else own.predictions[0] for own in (old, new))
    form_only = accepted(old) == accepted(new)
    return ChangedRow(str(new.ids[0]), question, new.answers[0], was, now, *scores, form_only)


def drops(changes: Sequence[Change], limits: Mapping[str, float]) -> list[str]:
    """A limit holds for the changes that have its metric."""
    failures = []
    for typed, limit in limits.items():
        name = column_named(typed, [name for change in changes for name in change.metrics])
        if not limit >= 0:  # NaN would pass every comparison.
            raise InputError(f"The drop allowed in {name} is in points, such as 1.5, not {limit}.")
        for change in changes:
            own = change.metrics.get(name)
            if own and (drop := round(-own.difference, PLACES)) > limit:
                failures.append(
                    f"{change.label}: {name} fell by {drop:.10g} points, more than {limit:.10g}."
                )
    return failures
