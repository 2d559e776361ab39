"""What changed between two runs on the same questions."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat
from math import fsum
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.fingerprints import question_key
from normeval.scoring.gates import column_named
from normeval.scoring.kept_rows import KeptRows, column, partners, repeat_warnings
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals
from normeval.stats.intervals import PLACES, Interval, difference_test


class Question(NamedTuple):
    # Its row number, if the input has no ids.
    id: str
    text: str | None
    answers: Sequence[str]
    # One, or one for each sample.
    predictions: Sequence[str | None]


def questions_in(batch: Batch, before: int) -> Iterator[Question]:
    sizes = batch.samples or [1] * len(batch)
    for number, (size, end) in enumerate(zip(sizes, accumulate(sizes), strict=True), before + 1):
        row = end - size
        id = str(batch.ids[row]) if batch.has_ids else str(number)
        text = batch.questions[row] if batch.questions else None
        yield Question(id, text or None, batch.answers[row], batch.predictions[row:end])


@dataclass(frozen=True)
class Side:
    """One of the two runs, under one policy."""

    system: str
    policy: str
    # None for stored scores, which carry none.
    signature: str | None
    questions: Sequence[Question]
    # By metric, a score for each question.
    scores: Mapping[str, Sequence[float]]
    headline: Sequence[str]
    # A per-example file does not say: it has row numbers for ids where its input had none.
    surely_has_ids: bool = False
    # None for stored scores whose policy is not a shipped one.
    rules: Policy | None = None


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
    signatures: tuple[str | None, str | None]
    total: int
    metrics: dict[str, MetricChange]
    metric: str
    fixed: list[ChangedRow]
    broken: list[ChangedRow]
    lenient: str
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


def change_between(
    old: Side, new: Side, metric: str | None, lenient: Scorer
) -> tuple[Change, list[str]]:
    """The change and its warnings. Without a `metric`, the verdict says what is fixed or broken."""
    shared = [name for name in new.scores if name in old.scores]
    headline = [name for name in dict.fromkeys([*new.headline, *old.headline]) if name in shared]
    verdict = "accepted" if "accepted" in headline else headline[0]
    metric = column_named(metric, shared) if metric else verdict
    old_rows, new_rows = _keyed(old, new)
    order = partners(new_rows, old_rows, (new.system, old.system))
    metrics = {}
    for name in shared:
        before, after = column(old_rows, name)[order], column(new_rows, name)
        first, second = (Totals.of(zip(side.scores[name]), [name]) for side in (old, new))
        was, now, gain = (own.percent(name) for own in (first, second, second.gain_over(first)))
        metrics[name] = MetricChange(was, now, gain, *difference_test(after - before))
    rows = [
        _changed_row(old.questions[partner], question, old.scores[metric][partner], score, lenient)
        for partner, question, score in zip(order, new.questions, new.scores[metric], strict=True)
        if round(score - old.scores[metric][partner], PLACES)
    ]
    change = Change(
        (old.system, new.system),
        (old.policy, new.policy),
        (old.signature, new.signature),
        len(new.questions),
        metrics,
        metric,
        [row for row in rows if row.new_score > row.old_score],
        [row for row in rows if row.new_score < row.old_score],
        lenient.policy.name,
        list(dict.fromkeys([*headline, metric])),
    )
    return change, repeat_warnings(new.system, new_rows)


def _keyed(old: Side, new: Side) -> Iterator[list[KeptRows]]:
    for side, names in zip((old, new), _names(old, new), strict=True):
        keys = map(question_key, names or repeat(None), (own.answers for own in side.questions))
        scores = {name: array("d", values) for name, values in side.scores.items()}
        yield [KeptRows(array("Q", keys), scores)]


def _names(old: Side, new: Side) -> Sequence[Sequence[str | None]]:
    """What both runs call their questions: ids, or else texts, or else nothing."""
    ids = [[question.id for question in side.questions] for side in (old, new)]
    numbered = [
        not side.surely_has_ids and own == list(map(str, range(1, len(own) + 1)))
        for side, own in zip((old, new), ids, strict=True)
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
    texts = [[question.text for question in side.questions] for side in (old, new)]
    return texts if set(texts[0]) == set(texts[1]) else [[], []]


def _changed_row(
    old: Question, new: Question, old_score: float, new_score: float, lenient: Scorer
) -> ChangedRow:
    text = new.text or old.text
    before, after = (
        sum(lenient.score(given, own.answers, text).accepted for given in own.predictions)
        / len(own.predictions)
        for own in (old, new)
    )
    was, now = (list(p) if len(p) > 1 else p[0] for p in (old.predictions, new.predictions))
    return ChangedRow(
        new.id, text, list(new.answers), was, now, old_score, new_score, before == after
    )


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
