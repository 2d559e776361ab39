"""One system under one policy: the counts that add, and the figures that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import chain

from normeval.base.errors import InputError
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.policy.model import Policy
from normeval.scoring.results.pairing import KeptScores, Questions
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
    emptied_golds: int = 0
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
        return {name: self.percent(name) for name in [*names, *verdict]}

    @property
    def headline(self) -> tuple[str, ...]:
        """The metrics that get gains, ranks, intervals and a place in tables."""
        return self.resolved_policy.headline

    @property
    def samples(self) -> Samples | None:
        """`pass_at` and `majority`, where questions were read with several samples."""
        return self.tally.samples or None

    @property
    def total(self) -> int:
        """The number of questions, those without a prediction included."""
        return self.totals.total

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
        return {
            name: mean_interval(*(part.questions.scores(name) for part in self.parts))
            for name in self.headline
        }

    @cached_property
    def questions(self) -> Questions:
        """The scores that were kept for intervals and tests."""
        return Questions(self.system, self.tally.rows)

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
        baseline = self.baseline + other.baseline if self.baseline and other.baseline else None
        later = placed_after(self.tally.stakes, other.tally.stakes)
        tally = self.tally + replace(other.tally, stakes=later)
        return replace(self, tally=tally, baseline=baseline)

    @property
    def settings(self) -> str:
        """What must agree for two shards' results to be added."""
        baseline = self.baseline.policy if self.baseline else None
        settings = f"baseline={baseline}, ci={bool(self.tally.rows)}, samples={bool(self.samples)}"
        return f"{self.signature} ({settings})"

    def __repr__(self) -> str:
        scores = f"EM {self.exact_match:.2f}, F1 {self.f1:.2f}"
        return f"<Result {self.label}: {scores}, {self.total} questions>"
