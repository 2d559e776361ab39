"""The collector that adds row scores up to a `Result` for each system and policy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import not_

from normeval.base.errors import Notice
from normeval.metrics.measuring import Values
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.results.pairing import KeptScores, gold_checksum, question_keys
from normeval.scoring.results.result import NO_VALUE, Result, Tally
from normeval.scoring.results.samples import questions_of, samples_of
from normeval.scoring.results.tool_scores import ToolScores
from normeval.scoring.run import Collector, Run, Scored, Task, batch_of
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.selection import scorer_for
from normeval.scoring.totals import Totals

# By policy: its own tally, and then that of its baseline, if the run has one.
_Tallies = dict[str, list[Tally]]


class ResultsCollector(Collector[tuple[_Tallies, ToolScores], list[Result]]):
    """With `ci`, it keeps each question's headline scores, for intervals and paired tests.

    It gives no result under `official` that the file's own row scores contradict.
    """

    def __init__(self, run: Run, ci: bool = False) -> None:
        self._run, self._ci = run, ci
        self._tallies: dict[Task, _Tallies] = defaultdict(dict)
        self._tool_scores: dict[Task, ToolScores] = defaultdict(ToolScores)

    def examiner(self, task: Task) -> Callable[[Scored], tuple[_Tallies, ToolScores]]:
        run = self._run
        policies = filter(None, [*run.policies, run.baseline])
        kept = {name for policy in policies for name in policy.headline} if self._ci else set()
        has_settings = bool(run.no_answer or run.thresholds)
        return partial(_examine, run.by, kept, task.official, has_settings)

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

    def results_of(self, task: Task) -> list[Result]:
        run, results = self._run, []

        def result_of(policy: Policy, tally: Tally) -> Result:
            system, signature = task.source.name, run.signature(policy)
            return Result(system, policy.name, signature, policy, tally, dataset=task.dataset)

        for policy in task.policies:
            own, *below = self._tallies[task][policy.name]
            if policy.name == task.official:
                own = replace(own, checked_rows=self._tool_scores[task].checked_rows)
            baseline = result_of(run.baseline, below[0]) if run.baseline else None
            asked_as = task.asked_as.get(policy.name, ())
            results.append(replace(result_of(policy, own), baseline=baseline, asked_as=asked_as))
        return results


def _examine(
    by: str | None, kept: set[str], official: str | None, has_settings: bool, scored: Scored
) -> tuple[_Tallies, ToolScores]:
    batch = batch_of(scored)
    table = scored[official] if official and batch.tool_scores else None
    if table and has_settings:  # The tool knew nothing of this run's abstentions and threshold.
        table = scorer_for(table.policy).score_batch(batch)
    return _tally_batch(by, kept, scored), ToolScores.of(batch, table)


def _tally_batch(by: str | None, kept: set[str], scored: Scored) -> _Tallies:
    batch = batch_of(scored)
    questions = questions_of(batch, by)
    common = Tally(
        missing=len(questions.missing),
        span_rows=batch.span_rows,
        cut_off=sum(batch.cut_off or ()),
        gold_checksum=gold_checksum(questions),
    )
    keys = question_keys(questions) if kept else None
    # Several policies may share one scoring of the baseline, which is tallied once.
    tallies: dict[int, Tally] = {}

    def tally(table: ScoredBatch) -> Tally:
        if id(table.scores) not in tallies:
            scores = table.question_scores()
            rows = () if keys is None else (KeptScores.of(keys, scores, table.columns, kept),)
            tallies[id(table.scores)] = _tally(replace(common, rows=rows), table, questions, by)
        return tallies[id(table.scores)]

    return {
        name: [tally(own) for own in (table, table.baseline) if own]
        for name, table in scored.items()
    }


def _tally(common: Tally, table: ScoredBatch, questions: Batch, by: str | None) -> Tally:
    scores, columns = table.question_scores(), table.columns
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
        emptied_golds=len(table.emptied_golds),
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
