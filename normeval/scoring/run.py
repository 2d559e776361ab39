"""The run: what to score and how, and the one loop that hands row scores to collectors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from normeval.base.errors import Notice, RowError
from normeval.base.input_files import PathLike
from normeval.metrics.base import Metric
from normeval.policy.loader import OFFICIAL
from normeval.policy.model import Policy
from normeval.policy.signature import with_settings
from normeval.scoring.batch import Batch, Source
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.selection import scorer_for
from normeval.scoring.stored_metrics import StoredMetric, with_stored_metrics
from normeval.scoring.thresholds import Thresholds
from normeval.scoring.workers import mapper_for
from normeval.steps.engine.pipeline import StepError

Part = TypeVar("Part")
Outcome = TypeVar("Outcome", covariant=True)

# Called with the share of the work that is done.
Progress = Callable[[float], None]
# One batch under each of a task's policies, by name.
Scored = Mapping[str, ScoredBatch]


class BatchScorer(Protocol):
    def score_batch(self, batch: Batch) -> ScoredBatch: ...


@dataclass(frozen=True, eq=False)
class Task:
    """One system's rows, and the policies to score them under."""

    source: Source
    policies: tuple[Policy, ...]
    # In a study of several data sets, the one that the rows are from.
    dataset: str | None = None
    # By policy, the names under which it was asked for: its own, `official`, or both.
    asked_as: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # By policy, what loads its scores from a per-example file, in place of computing them.
    stored: Mapping[str, BatchScorer] = field(default_factory=dict)
    # The system, if the source is one of its several runs.
    run_of: str | None = None

    @property
    def official(self) -> str | None:
        """The name of the policy that `official` stands for, if that was asked for."""
        return next((name for name, asked in self.asked_as.items() if OFFICIAL in asked), None)


class Collector(ABC, Generic[Part, Outcome]):
    """Makes something of a run's row scores, batch by batch."""

    @abstractmethod
    def examiner(self, task: Task) -> Callable[[Scored], Part]:
        """What to keep of a batch. It may run in a worker, so it and its result must pickle."""

    @abstractmethod
    def merge(self, task: Task, part: Part) -> None:
        """Called in the calling process for each batch, in input order."""

    @abstractmethod
    def finish(self) -> Outcome:
        """What all the batches come to."""

    def warnings(self, task: Task) -> Iterable[Notice]:
        """Called after a task's last batch. It may also stop the run, with an error."""
        return ()


@dataclass(frozen=True)
class Run:
    """Every command that scores rows builds one of these, and chooses its collectors."""

    tasks: Sequence[Task]
    baseline: Policy | None = None
    # Abstentions, beside the policies' own.
    no_answer: tuple[str, ...] = ()
    thresholds: Thresholds | None = None
    # The column by which scores are broken down.
    by: str | None = None
    jobs: int | None = 1
    progress: Progress | None = None
    # The files that the run reads, which no output may overwrite.
    inputs: Sequence[PathLike] = ()
    # The column whose values intervals and tests count, in place of questions.
    cluster: str | None = None
    stored_metrics: tuple[StoredMetric, ...] = ()
    # By system, the shorter name that it has in tables.
    titles: Mapping[str, str] = field(default_factory=dict)

    @property
    def policies(self) -> list[Policy]:
        """Those of all the tasks, without repeats."""
        return list({own.name: own for task in self.tasks for own in task.policies}.values())

    @property
    def fields(self) -> list[str]:
        """The columns that sort the rows into groups."""
        return needed_fields([self.by, self.cluster], [*self.policies, self.baseline])

    def signature(self, policy: Policy) -> str:
        """The policy's signature, with those of the run's settings that can move a score."""
        threshold = self.thresholds.threshold if self.thresholds else None
        return with_settings(policy.signature, self.no_answer, threshold)

    def report_progress(self, share: float) -> None:
        if self.progress:
            self.progress(share)

    def stage(self, number: int, of: int) -> "Run":
        """This run as one of several equal stages of a command's progress, counted from 0."""
        return replace(self, progress=lambda share: self.report_progress((number + share) / of))

    def collect(self, *collectors: Collector[Any, object]) -> list[Notice]:
        """Score every batch and pass it to each collector. Gives the warnings of all the tasks."""
        warnings = []
        for number, task in enumerate(self.tasks):
            self.stage(number, len(self.tasks)).collect_task(task, collectors)
            found = [*task.source.warnings]
            found += (text for collector in collectors for text in collector.warnings(task))
            prefix = f"{task.dataset}: " if task.dataset else ""
            warnings += [Notice.of(text).prefixed(prefix) for text in found]
        return warnings

    def collect_task(self, task: Task, collectors: Sequence[Collector[Any, object]]) -> None:
        source = task.source
        examiners = [collector.examiner(task) for collector in collectors]
        work = partial(_score_and_examine, _TaskScorer(self, task), examiners)
        try:
            for parts in source.map(work, mapper_for(self.jobs, source.size_in_bytes)):
                for collector, part in zip(collectors, parts, strict=True):
                    collector.merge(task, part)
                self.report_progress(source.progress)
        except (RowError, StepError) as error:
            raise type(error)(f"{source.name}, {error}") from None


def needed_fields(named: Iterable[str | None], policies: Iterable[Policy | None]) -> list[str]:
    """The further columns that the rows must bring."""
    names = [*named, *(policy.select.by for policy in policies if policy and policy.select)]
    return list(dict.fromkeys(name for name in names if name is not None))


class _TaskScorer:
    """Scores a batch under a task's policies and the baseline. It pickles, for the workers."""

    def __init__(self, run: Run, task: Task) -> None:
        self._thresholds, self._stored_metrics = run.thresholds, run.stored_metrics
        self._scorers: dict[str, BatchScorer] = {
            policy.name: task.stored.get(policy.name) or scorer_for(policy, run.no_answer)
            for policy in task.policies
        }
        self._baselines: dict[str, BatchScorer] = {}
        if baseline := run.baseline:
            shared = self._scorers.get(baseline.name) or scorer_for(baseline, run.no_answer)
            for policy in task.policies:
                lent = _metrics_to_lend(policy, baseline)
                own = scorer_for(baseline, run.no_answer, lent) if lent else shared
                self._baselines[policy.name] = own

    def __call__(self, batch: Batch) -> Scored:
        # Policies may share a baseline, which may be one of them too. Each scores once.
        distinct = dict.fromkeys([*self._scorers.values(), *self._baselines.values()])
        tables = {scorer: scorer.score_batch(batch) for scorer in distinct}
        if self._thresholds:
            tables = {scorer: self._thresholds.apply(own) for scorer, own in tables.items()}
        scored = {
            name: with_stored_metrics(tables[scorer], self._stored_metrics)
            for name, scorer in self._scorers.items()
        }
        for name, scorer in self._baselines.items():
            scored[name] = replace(scored[name], baseline=tables[scorer])
        return scored


def _score_and_examine(
    score: _TaskScorer, examiners: Sequence[Callable[[Scored], object]], batch: Batch
) -> list[object]:
    scored = score(batch)
    return [examine(scored) for examine in examiners]


def _metrics_to_lend(policy: Policy, baseline: Policy) -> list[Metric]:
    """The policy's metrics that the baseline lacks, and needs for those columns to have gains."""
    first, *others = (branch.metrics for branch in policy.branches)
    return [
        metric
        for metric in first
        if all(metric in other for other in others)
        and not set(metric.column_names) <= set(baseline.columns)
    ]


def batch_of(scored: Scored) -> Batch:
    return next(iter(scored.values())).batch
