"""The collector that adds row scores up to a `Result` for each system and policy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import not_
from typing import NamedTuple

from normeval.base.errors import Notice
from normeval.metrics.measuring import Values
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.results.abstention import Abstention
from normeval.scoring.results.pairing import KeptScores, cluster_keys, gold_checksum, question_keys
from normeval.scoring.results.result import NO_VALUE, Result, Tally, mean_of_runs
from normeval.scoring.results.samples import questions_of, samples_of
from normeval.scoring.results.tool_scores import ToolScores
from normeval.scoring.run import Collector, Run, Scored, Task, batch_of
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.selection import scorer_for
from normeval.scoring.totals import Totals

# By policy: its own tally, and then that of its baseline, if the run has one.
_Tallies = dict[str, list[Tally]]


class _TallySettings(NamedTuple):
    """What a worker needs to know of the run to tally a batch."""

    by: str | None
    cluster: str | None
    # The metrics whose row scores are kept, for intervals and tests.
    kept: set[str]
    has_abstentions: bool


class ResultsCollector(Collector[tuple[_Tallies, ToolScores], list[Result]]):
    """With `ci`, it keeps each question's headline scores, for intervals and paired tests.

    The `chosen` metrics are those for tables. It gives no result under `official` that the file's
    own row scores contradict.
    """

    def __init__(self, run: Run, ci: bool = False, chosen: Sequence[str] = ()) -> None:
        self._run, self._chosen = run, tuple(chosen)
        self._ci = ci or run.cluster is not None
        self._stored = tuple(metric.name for metric in run.stored_metrics)
        self._tallies: dict[Task, _Tallies] = defaultdict(dict)
        self._tool_scores: dict[Task, ToolScores] = defaultdict(ToolScores)

    def examiner(self, task: Task) -> Callable[[Scored], tuple[_Tallies, ToolScores]]:
        run = self._run
        policies = filter(None, [*run.policies, run.baseline])
        headlines = (name for policy in policies for name in policy.headline)
        kept = {*headlines, *self._stored, *self._chosen} if self._ci else set()
        settings = _TallySettings(run.by, run.cluster, kept, bool(run.no_answer))
        return partial(_examine, settings, task.official, bool(run.no_answer or run.thresholds))

    def merge(self, task: Task, part: tuple[_Tallies, ToolScores]) -> None:
        tallies = self._tallies[task]
        for name, added in part[0].items():
            tallies[name] = list(map(Tally.__add__, tallies.get(name, [Tally()] * 2), added))
        self._tool_scores[task].add(part[1])

    def warnings(self, task: Task) -> Iterable[Notice]:
        if task.official:
            self._tool_scores[task].prove(task.source, task.official)
            return ()
        return self._tool_scores[task].warnings(task.source.name, self.results_of(task))

    def finish(self) -> list[Result]:
        """By task, and then by policy."""
        return [result for task in self._run.tasks for result in self.results_of(task)]

    def finish_by_system(self) -> list[Result]:
        """As `finish`, but with one result for all the runs of a system."""
        found: dict[tuple[str | None, str, str], list[tuple[Task, Result]]] = defaultdict(list)
        for task in self._run.tasks:
            for result in self.results_of(task):
                system = task.run_of or result.system
                found[task.dataset, system, result.policy].append((task, result))
        results = []
        for (_, system, _), own in found.items():
            task, result = own[0]
            if task.run_of:
                result = mean_of_runs(system, [run for _, run in own])
            results.append(replace(result, short_name=self._run.titles.get(system)))
        return results

    def results_of(self, task: Task) -> list[Result]:
        run, results = self._run, []

        def result_of(policy: Policy, tally: Tally) -> Result:
            return Result(
                task.source.name,
                policy.name,
                run.signature(policy),
                policy,
                tally,
                dataset=task.dataset,
                short_name=run.titles.get(task.source.name),
                cluster=run.cluster,
            )

        for policy in task.policies:
            own, *below = self._tallies[task][policy.name]
            if policy.name == task.official:
                own = replace(own, checked_rows=self._tool_scores[task].checked_rows)
            baseline = result_of(run.baseline, below[0]) if run.baseline else None
            result = replace(
                result_of(policy, own),
                baseline=baseline,
                asked_as=task.asked_as.get(policy.name, ()),
                stored_metrics=self._stored,
                chosen_metrics=self._chosen,
            )
            results.append(result)
        return results


def _examine(
    settings: _TallySettings, official: str | None, has_settings: bool, scored: Scored
) -> tuple[_Tallies, ToolScores]:
    batch = batch_of(scored)
    table = scored[official] if official and batch.tool_scores else None
    if table and has_settings:  # The tool knew nothing of this run's abstentions and threshold.
        table = scorer_for(table.policy).score_batch(batch)
    return _tally_batch(settings, scored), ToolScores.of(batch, table)


def _tally_batch(settings: _TallySettings, scored: Scored) -> _Tallies:
    batch = batch_of(scored)
    questions = questions_of(batch, list(filter(None, [settings.by, settings.cluster])))
    common = Tally(
        missing=len(questions.missing),
        span_rows=batch.span_rows,
        cut_off=sum(batch.cut_off or ()),
        gold_checksum=gold_checksum(questions),
    )
    keys = question_keys(questions) if settings.kept else None
    clusters = cluster_keys(questions, settings.cluster) if settings.cluster else None
    # Several policies may share one scoring of the baseline, which is tallied once.
    tallies: dict[int, Tally] = {}

    def tally(table: ScoredBatch) -> Tally:
        if id(table.scores) not in tallies:
            scores = table.question_scores()
            own = _tally(common, table, scores, questions, settings)
            if keys is not None:
                kept = KeptScores.of(keys, scores, table.columns, settings.kept, clusters)
                own = replace(own, rows=(kept,))
            tallies[id(table.scores)] = own
        return tallies[id(table.scores)]

    return {
        name: [tally(own) for own in (table, table.baseline) if own]
        for name, table in scored.items()
    }


def _tally(
    common: Tally,
    table: ScoredBatch,
    scores: Sequence[Values],
    questions: Batch,
    settings: _TallySettings,
) -> Tally:
    columns, by = table.columns, settings.by
    has_own_abstentions = any(branch.scoring.no_answer for branch in table.policy.branches)
    may_abstain = settings.has_abstentions or has_own_abstentions
    selected: Counter[str] = Counter()
    for branch in table.selected:
        selected[branch.scored.policy.title] += len(branch.positions)
    return replace(
        common,
        has_answer=Totals.of(compress(scores, questions.answers), columns),
        no_answer=Totals.of(compress(scores, map(not_, questions.answers)), columns),
        extracted=len(table.extracted),
        emptied=len(table.emptied),
        defaulted=len(table.defaulted),
        unanswered=len(table.unanswered),
        abstention=Abstention.of(table) if may_abstain else Abstention(),
        emptied_golds=len(table.emptied_golds),
        too_large=sum(verdict.reason == "too_large" for verdict in table.verdicts.values()),
        no_rule_rows=sum(
            part.batch.answers.count([])
            for _, _, part in table.branches()
            if part.policy.scoring.no_golds == "warn"
        ),
        selected=selected,
        samples=samples_of(table),
        stakes=(table.stakes,) if table.stakes else (),
        by={} if by is None else _totals_by(questions.fields[by], scores, columns),
    )


def _totals_by(
    values: Sequence[str | None], scores: Sequence[Values], columns: Sequence[str]
) -> dict[str, Totals]:
    groups: dict[str, list[Values]] = {}
    for value, score in zip(values, scores, strict=True):
        groups.setdefault(value or NO_VALUE, []).append(score)
    return {value: Totals.of(group, columns) for value, group in groups.items()}
