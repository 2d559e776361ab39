"""One system under one policy: the counts that add, and the figures that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, reduce
from itertools import chain
from operator import add
from statistics import stdev

from normeval.base.errors import InputError
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.policy.model import Policy
from normeval.scoring.results.abstention import Abstention
from normeval.scoring.results.pairing import (
    KeptScores,
    Questions,
    QuestionsOfRuns,
    independent_parts,
)
from normeval.scoring.results.samples import Samples
from normeval.scoring.scored import Stake
from normeval.scoring.thresholds import BestThreshold, best_threshold, placed_after
from normeval.scoring.totals import Averages, Totals
from normeval.stats.intervals import Interval, mean_interval

# The group of the rows that have no value in the `by` column.
NO_VALUE = "(none)"


@dataclass(frozen=True)
class Tally:
    """All that is kept of a batch. The tuples hold an item a batch, and only when asked for."""

    has_answer: Totals = field(default_factory=Totals)
    no_answer: Totals = field(default_factory=Totals)
    missing: int = 0
    extracted: int = 0
    emptied: int = 0
    defaulted: int = 0
    unanswered: int = 0
    emptied_golds: int = 0
    # Rows rejected because a formula was too large to compare.
    too_large: int = 0
    abstention: Abstention = field(default_factory=Abstention)
    selected: Counter[str] = field(default_factory=Counter)
    samples: Samples = field(default_factory=Samples)
    # Rows without a gold, under a benchmark's policy whose original has no rule for them.
    no_rule_rows: int = 0
    span_rows: int = 0
    cut_off: int = 0
    checked_rows: int = 0
    gold_checksum: int = 0
    stakes: tuple[Sequence[Stake], ...] = ()
    rows: tuple[KeptScores, ...] = ()
    by: Mapping[str, Totals] = field(default_factory=dict)

    def __add__(self, other: "Tally") -> "Tally":
        by = dict(self.by)
        for value, totals in other.by.items():
            by[value] = by[value] + totals if value in by else totals
        names = (part.name for part in fields(self) if part.name != "by")
        return Tally(by=by, **{name: getattr(self, name) + getattr(other, name) for name in names})


@dataclass(frozen=True, repr=False)
class Result(Averages):
    """One system under one policy. `f1`, `percent(metric)` and the rest are percentages."""

    system: str
    policy: str
    signature: str
    resolved_policy: Policy
    tally: Tally
    baseline: "Result | None" = None
    # In a run over several data sets, the one that this result is for.
    dataset: str | None = None
    # The names under which its policy was asked for: its own, `official`, or both.
    asked_as: tuple[str, ...] = ()
    # The system's name in tables, where that is shorter.
    short_name: str | None = None
    # The metrics that were read from columns of the input, and are not ours.
    stored_metrics: tuple[str, ...] = ()
    # The metrics that tables are to show, if the user chose them.
    chosen_metrics: tuple[str, ...] = ()
    # The column whose values intervals and tests count, in place of questions.
    cluster: str | None = None
    # If the scores are the mean over several runs, the result of each.
    runs: "tuple[Result, ...]" = ()

    def percent(self, metric: str) -> float:
        return self.totals.percent(metric)

    @cached_property
    def totals(self) -> Totals:
        return self.tally.has_answer + self.tally.no_answer

    @property
    def metrics(self) -> dict[str, float]:
        """Every metric by name. `accepted` is among them if the policy has a rule for it."""
        names = (name for name in self.resolved_policy.columns if name != "accepted")
        verdict = ["accepted"] if self.has_accept_rule else []
        return {name: self.percent(name) for name in [*names, *verdict, *self.stored_metrics]}

    @property
    def headline(self) -> tuple[str, ...]:
        """The metrics that get gains, ranks, intervals and a place in tables."""
        chosen = (name for name in self.chosen_metrics if name in self.metrics)
        return tuple(dict.fromkeys([*self.resolved_policy.headline, *self.stored_metrics, *chosen]))

    @cached_property
    def sd(self) -> dict[str, float]:
        """By metric, the sample standard deviation over the runs; empty with fewer than two."""
        metrics = self.metrics if len(self.runs) > 1 else ()
        return {name: stdev(run.percent(name) for run in self.runs) for name in metrics}

    @property
    def abstention(self) -> Abstention | None:
        """Its `rate`, and the scores of the rows `answered`, where abstentions are declared."""
        return self.tally.abstention if self.tally.abstention.total else None

    @property
    def samples(self) -> Samples | None:
        """`pass_at` and `majority`, where questions were read with several samples."""
        return self.tally.samples or None

    @property
    def total(self) -> int:
        """The number of questions, those without a prediction included."""
        return self.totals.total

    @property
    def predictions(self) -> int:
        """The number of rows in all samples and runs, which `missing` and such counts are among."""
        return self.samples.total if self.samples else self.total * max(1, len(self.runs))

    @property
    def unanswered(self) -> int | None:
        """Under a policy that extracts, how many replies held no answer that it could find."""
        return self.tally.unanswered if self.resolved_policy.extracts else None

    @property
    def missing(self) -> int:
        return self.tally.missing

    @property
    def cut_off(self) -> int:
        """How many replies the token limit cut off, as far as the file tells."""
        return self.tally.cut_off

    @property
    def checked_rows(self) -> int:
        """Under `official`, the rows on which the file's own scores were seen to be ours."""
        return self.tally.checked_rows

    @property
    def delta(self) -> Totals | None:
        """The gain over the baseline, in points."""
        return self.totals.gain_over(self.baseline.totals) if self.baseline else None

    @property
    def groups(self) -> dict[str, Totals]:
        return {"has_answer": self.tally.has_answer, "no_answer": self.tally.no_answer}

    @property
    def by(self) -> dict[str, Totals]:
        """The totals for each value of the `by` column."""
        return dict(sorted(self.tally.by.items()))

    @property
    def gold_fingerprint(self) -> str:
        return f"{self.tally.gold_checksum % 2**32:08x}"

    @property
    def official_metrics(self) -> tuple[str, ...] | None:
        """For a benchmark's policy, the metrics that the benchmark's own scorer computes."""
        return self.resolved_policy.reference.metrics if self.resolved_policy.reference else None

    @property
    def has_accept_rule(self) -> bool:
        return self.resolved_policy.has_verdict

    @property
    def extraction(self) -> dict[str, int] | None:
        """How many predictions extraction changed, and how many of those it emptied."""
        if not self.resolved_policy.extracts:
            return None
        return {"changed": self.tally.extracted, "emptied": self.tally.emptied}

    @cached_property
    def best_thresholds(self) -> dict[str, BestThreshold]:
        """By metric; empty without no-answer probabilities."""
        batches = self.tally.stakes
        metrics = HEADLINE_METRICS if batches else ()
        return {name: best_threshold(chain(*batches), name, self.total) for name in metrics}

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        """By metric; empty unless intervals were asked for."""
        if not self.tally.rows:
            return {}
        datasets = [part.questions for part in self.parts]
        intervals = {}
        for name in self.headline:
            scores = [own.scores(name) for own in datasets]
            intervals[name] = mean_interval(*independent_parts(datasets, scores))
        return intervals

    @property
    def clusters(self) -> int | None:
        """How many clusters the intervals count."""
        return len(self.questions.group_keys) if self.cluster else None

    @cached_property
    def questions(self) -> Questions:
        """The scores that were kept for intervals and tests."""
        if self.runs:
            runs = [run.questions for run in self.runs]
            return QuestionsOfRuns(self.system, self.tally.rows, runs)
        return Questions(self.system, self.tally.rows)

    @property
    def system_title(self) -> str:
        return self.short_name or self.system

    @property
    def label(self) -> str:
        on = f" on {self.dataset}" if self.dataset else ""
        return f"{self.system}{on} under {self.policy}"

    @property
    def parts(self) -> "tuple[Result, ...]":
        """The results that this one is the average of."""
        return (self,)

    def has(self, metric: str) -> bool:
        return metric in self.totals.sums

    @property
    def gained_metrics(self) -> list[str]:
        """The headline metrics that have a gain."""
        baseline = self.baseline
        return [name for name in self.headline if baseline and baseline.has(name)]

    def __add__(self, other: "Result") -> "Result":
        if self.settings != other.settings:
            raise InputError(
                f"Shards must be scored alike to be added, but one has {self.settings} "
                f"and the other {other.settings}."
            )
        if self.runs:
            runs = list(map(add, self.runs, other.runs))
            return replace(mean_of_runs(self.system, runs), short_name=self.short_name)
        baseline = self.baseline + other.baseline if self.baseline and other.baseline else None
        later = placed_after(self.tally.stakes, other.tally.stakes)
        tally = self.tally + replace(other.tally, stakes=later)
        return replace(self, tally=tally, baseline=baseline)

    @property
    def settings(self) -> str:
        """What must agree for two shards' results to be added."""
        baseline = self.baseline.policy if self.baseline else None
        settings = {
            "baseline": baseline,
            "ci": bool(self.tally.rows),
            "samples": bool(self.samples),
            "runs": len(self.runs),
            "cluster": self.cluster,
            "columns": list(self.stored_metrics),
            "metrics": list(self.chosen_metrics),
        }
        given = ", ".join(f"{name}={value}" for name, value in settings.items() if value)
        return f"{self.signature} ({given or 'no further settings'})"

    def __repr__(self) -> str:
        scores = f"EM {self.exact_match:.2f}, F1 {self.f1:.2f}"
        return f"<Result {self.label}: {scores}, {self.total} questions>"


def mean_of_runs(system: str, runs: Sequence[Result]) -> Result:
    """Its totals count each question once. Its other counts are over all the runs."""
    first, count = runs[0], len(runs)
    for run in runs[1:]:
        _check_alike(first, run)
    summed = reduce(add, (run.tally for run in runs))
    tally = replace(
        summed,
        has_answer=summed.has_answer.per_run(count),
        no_answer=summed.no_answer.per_run(count),
        by={value: totals.per_run(count) for value, totals in summed.by.items()},
        gold_checksum=first.tally.gold_checksum,
        rows=first.tally.rows,
    )
    baselines = [run.baseline for run in runs if run.baseline]
    baseline = mean_of_runs(system, baselines) if baselines else None
    return replace(first, system=system, tally=tally, baseline=baseline, runs=tuple(runs))


def _check_alike(first: Result, other: Result) -> None:
    both = f"{first.system} and {other.system}" + (f" on {first.dataset}" if first.dataset else "")
    if (first.total, first.gold_fingerprint) != (other.total, other.gold_fingerprint):
        raise InputError(
            f"{both} are runs of one system, but differ in their questions or golds "
            f"({first.total:,} and {other.total:,} rows), so they have no mean. "
            "With --gold FILE, a question that a run lacks scores 0."
        )
    sizes = [{value: own.total for value, own in run.by.items()} for run in (first, other)]
    if sizes[0] != sizes[1]:
        raise InputError(
            f"{both} are runs of one system, but differ in the --by column. "
            "Break the scores down by a column of the question, or score each run on its own."
        )
