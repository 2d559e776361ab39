"""What changed between two runs on the same questions."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from math import fsum
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.metrics.standard import HEADLINE_METRICS, Score
from normeval.policy.loader import OFFICIAL
from normeval.scoring.batch import Batch
from normeval.scoring.results.gates import column_named, past_limit
from normeval.scoring.results.pairing import KeptScores, Questions, check_paired, question_key
from normeval.scoring.results.samples import MAJORITY, Samples, draws, pass_chance
from normeval.scoring.results.tables import KeptTable
from normeval.scoring.scored import question_rows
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
    # The part of the change in `metric` that comes from rows that changed only in form.
    form_points: float
    # Whether both the policy and the answers differ, so that either may explain the change.
    is_confounded: bool = False
    # In a study: the data set or, for the average, all of them.
    dataset: str | None = None
    datasets: tuple[str, ...] = ()

    @property
    def system(self) -> str:
        return self.systems[1]

    @property
    def policy(self) -> str:
        return self.policies[1]

    @property
    def label(self) -> str:
        systems, policies = (" to ".join(dict.fromkeys(x)) for x in (self.systems, self.policies))
        on = " on average" if self.datasets else f" on {self.dataset}" if self.dataset else ""
        return f"{systems}{on} under {policies}"

    def __repr__(self) -> str:
        return f"<Change {self.label}: {len(self.fixed)} fixed, {len(self.broken)} broken>"


class Pairing:
    """Two tables with the same questions, side by side."""

    def __init__(self, old: KeptTable, new: KeptTable) -> None:
        self.old, self.new = old, new
        scores = _by_question(old, new)
        self.metrics = [name for name in scores[1] if name in scores[0]]
        self._scores = scores
        self.totals = [Totals.of(zip(*own.values(), strict=True), list(own)) for own in scores]
        self.old_questions, self.new_questions = map(
            _keyed, (old, new), _question_names(old, new), scores
        )
        check_paired(self.new_questions, self.old_questions)

    @property
    def headline(self) -> list[str]:
        names = [*_headline(self.new), *_headline(self.old), MAJORITY]
        names += [name for name in self.metrics if name.startswith("pass@")][-1:]
        return [name for name in dict.fromkeys(names) if name in self.metrics]

    @property
    def answers_differ(self) -> bool:
        old, new = (Counter(own.scored.batch.predictions) for own in (self.old, self.new))
        return old != new

    def changed_rows(self, metric: str, lenient: Scorer) -> list[ChangedRow]:
        """In the order of the new run."""
        old, new = self.old.scored.batch, self.new.scored.batch
        old_rows, new_rows = list(question_rows(old)), list(question_rows(new))
        before, after = (own[metric] for own in self._scores)
        orders = (own.rows_by_question(metric) for own in (self.new_questions, self.old_questions))
        return [
            _changed_row(
                old.take(old_rows[partner]),
                new.take(new_rows[question]),
                (before[partner], after[question]),
                lenient,
            )
            for question, partner in sorted(zip(*orders, strict=True))
            if round(after[question] - before[partner], PLACES)
        ]


def change_in(pairing: Pairing, metric: str | None, lenient: Scorer) -> Change:
    """Without a `metric`, the verdict says what is fixed or broken."""
    old, new, headline = pairing.old, pairing.new, pairing.headline
    verdict = "accepted" if "accepted" in headline else headline[0]
    metric = column_named(metric, pairing.metrics) if metric else verdict
    changed, total = pairing.changed_rows(metric, lenient), pairing.totals[1].total
    in_form = fsum(row.new_score - row.old_score for row in changed if row.form_only)
    return Change(
        (old.system, new.system),
        (old.scored.policy.name, new.scored.policy.name),
        (old.signature, new.signature),
        total,
        _metric_changes([pairing]),
        metric,
        [row for row in changed if row.new_score > row.old_score],
        [row for row in changed if row.new_score < row.old_score],
        lenient.policy.name,
        list(dict.fromkeys([*headline, metric])),
        100 * in_form / total,
        is_confounded=old.scored.policy.name != new.scored.policy.name and pairing.answers_differ,
        dataset=new.dataset,
    )


def average_change(pairings: Sequence[Pairing], changes: Sequence[Change]) -> Change:
    """Of one system's changes on every data set, which weigh the same. It lists no rows."""
    first, metrics = changes[0], _metric_changes(pairings)
    shown = [name for own in changes for name in own.headline if name in metrics]
    is_one_policy = all(own.policies == first.policies for own in changes)
    return replace(
        first,
        policies=first.policies if is_one_policy else (OFFICIAL, OFFICIAL),
        signatures=first.signatures if is_one_policy else (None, None),
        total=sum(own.total for own in changes),
        metrics=metrics,
        fixed=[],
        broken=[],
        headline=list(dict.fromkeys(shown)),
        form_points=fsum(own.form_points for own in changes) / len(changes),
        is_confounded=any(own.is_confounded for own in changes),
        dataset=None,
        datasets=tuple(str(own.dataset) for own in changes),
    )


def _metric_changes(pairings: Sequence[Pairing]) -> dict[str, MetricChange]:
    old, new = (Totals.mean_of([own.totals[side] for own in pairings]) for side in (0, 1))
    gain, changes = new.gain_over(old), {}
    for name in pairings[0].metrics:
        if all(name in own.metrics for own in pairings):
            gains = (own.new_questions.gains_over(own.old_questions, name) for own in pairings)
            figures = old.percent(name), new.percent(name), gain.percent(name)
            changes[name] = MetricChange(*figures, *difference_test(*gains))
    return changes


def _by_question(*tables: KeptTable) -> list[dict[str, Sequence[float]]]:
    """For each table, its scores by metric and then by question. Samples also get pass@k."""
    scores: list[dict[str, Sequence[float]]] = [
        dict(zip(own.scored.columns, zip(*own.scored.question_scores(), strict=True), strict=True))
        for own in tables
    ]
    if all(own.scored.batch.samples for own in tables):
        drawn = [list(draws(own.scored)) for own in tables]
        for k in Samples(Counter(chain(*drawn))).pass_at:
            for own, counts in zip(scores, drawn, strict=True):
                own[f"pass@{k}"] = [float(pass_chance(n, right, k)) for n, right in counts]
    return scores


def _headline(table: KeptTable) -> tuple[str, ...]:
    """Stored scores may be all that is known of their policy."""
    scored, policy = table.scored, table.scored.policy
    if not table.is_stored or (policy.reference and set(policy.headline) <= set(scored.columns)):
        return policy.headline
    further = [name for name in scored.columns if name not in (*Score._fields, MAJORITY)]
    # Without a rule for it, the verdict repeats exact match.
    if "accepted" in scored.columns and scored.column("accepted") != scored.column("exact_match"):
        further.append("accepted")
    return (*HEADLINE_METRICS, *further)


def _keyed(
    table: KeptTable, names: Sequence[str | None], scores: Mapping[str, Sequence[float]]
) -> Questions:
    batch = table.scored.batch
    golds = (batch.answers[rows.start] for rows in question_rows(batch))
    keys = array("Q", map(question_key, names or repeat(None), golds))
    packed = {name: array("d", values) for name, values in scores.items()}
    return Questions(table.system, [KeptScores(keys, packed)])


def _question_names(old: KeptTable, new: KeptTable) -> Sequence[Sequence[str | None]]:
    """What both runs call their questions: ids, or else texts, or else nothing."""
    questions = [
        own.scored.batch.take([rows.start for rows in question_rows(own.scored.batch)])
        for own in (old, new)
    ]
    ids = [list(map(str, batch.ids)) for batch in questions]
    numbered = [
        not batch.has_ids
        or (table.may_be_numbered and own == list(map(str, range(1, len(own) + 1))))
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
    lacks_ids = not all(batch.has_ids for batch in questions)
    if not (unmatched or lacks_ids or all(numbered)):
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
    if limits and (change := next((own for own in changes if own.is_confounded), None)):
        raise InputError(
            f"{change.label}: both the policy and the answers differ, so a looser policy could "
            "hide a drop. For a gate, name one policy for both runs with -p."
        )
    failures = []
    for typed, limit in limits.items():
        name = column_named(typed, [name for change in changes for name in change.metrics])
        if not limit >= 0:  # NaN would pass every comparison.
            raise InputError(f"The drop allowed in {name} is in points, such as 1.5, not {limit}.")
        for change in changes:
            own = change.metrics.get(name)
            if own and (drop := round(-own.difference, PLACES)) > limit:
                shown = past_limit(drop, limit)
                failures.append(
                    f"{change.label}: {name} fell by {shown} points, more than {limit:.10g}."
                )
    return failures
