"""The batch loop: every policy over every system, down to results and warnings."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from operator import itemgetter, not_
from typing import Any

from normeval.auditing.fit import FitProbe, Sample
from normeval.base.errors import InputError, PolicyError, RowError
from normeval.metrics.base import Metric
from normeval.metrics.measuring import Values
from normeval.policy.model import Policy
from normeval.policy.signature import with_settings
from normeval.scoring.batch import Batch, Source
from normeval.scoring.cautions import result_warnings, tool_score_warnings
from normeval.scoring.fingerprints import gold_checksum, question_keys
from normeval.scoring.kept_rows import KeptRows
from normeval.scoring.results import Result, Tally
from normeval.scoring.samples import question_scores, questions_of, samples_of
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.selecting import scorer_for
from normeval.scoring.thresholds import Thresholds
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for
from normeval.steps.engine.pipeline import StepError

NO_VALUE = "(none)"

Examine = Callable[[Batch, Mapping[str, ScoredBatch]], Any]


@dataclass(frozen=True)
class Observer:
    """Further work on every batch, given its rows under each policy and the baseline, by name."""

    # Runs where the batch was scored, perhaps in a worker, so it and its outcome must pickle.
    examine: Examine
    # Runs in the calling process, on each outcome in input order.
    collect: Callable[[Source, Any], None]

    def __add__(self, other: "Observer") -> "Observer":
        def collect(source: Source, outcomes: tuple[Any, Any]) -> None:
            self.collect(source, outcomes[0])
            other.collect(source, outcomes[1])

        return Observer(partial(_examine_both, self.examine, other.examine), collect)


def _examine_both(
    first: Examine, second: Examine, batch: Batch, scored: Mapping[str, ScoredBatch]
) -> tuple[Any, Any]:
    return first(batch, scored), second(batch, scored)


class Evaluator:
    """The settings of one run. It pickles, so that workers can score its batches."""

    def __init__(
        self,
        policies: Sequence[Policy],
        baseline: Policy | None = None,
        *,
        no_answer: Sequence[str] = (),
        thresholds: Thresholds | None = None,
        by: str | None = None,
        ci: bool = False,
    ) -> None:
        if not policies:
            raise InputError("The list of policies is empty. Name one, or leave it out.")
        everything = _named_apart([*policies, baseline] if baseline else policies)
        self.policies = list({p.name: p for p in everything[: len(policies)]}.values())
        self.baseline = everything[-1] if baseline else None
        self.no_answer = tuple(no_answer)
        self.thresholds = thresholds
        self.by = by
        self.ci = ci
        # A benchmark's own policy is the right one, however well another would do.
        self.doubts_fit = True
        self._scorers = {policy.name: scorer_for(policy, no_answer) for policy in self.policies}
        self._baseline_keys = {policy.name: self._add_baseline(policy) for policy in self.policies}
        self._kept = {name for policy in everything for name in policy.headline}

    def _add_baseline(self, policy: Policy) -> str | None:
        """The key of the scorer that a policy's gains are measured from."""
        if self.baseline is None:
            return None
        borrowed = _metrics_to_lend(policy, self.baseline)
        key = f"{self.baseline.name}|{policy.name}" if borrowed else self.baseline.name
        if key not in self._scorers:
            self._scorers[key] = scorer_for(self.baseline, self.no_answer, borrowed)
        return key

    @property
    def fields(self) -> list[str]:
        """The columns of the input that the run needs."""
        selections = filter(None, (scorer.policy.select for scorer in self._scorers.values()))
        names = [self.by, *(selection.by for selection in selections)]
        return list(dict.fromkeys(name for name in names if name is not None))

    def run(
        self,
        sources: Sequence[Source],
        jobs: int | None = 1,
        observer: Observer | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> tuple[list[Result], list[str]]:
        """The results, by system and then by policy, and the warnings."""
        results: list[Result] = []
        warnings: list[str] = []
        examine = observer.examine if observer else None
        for done, source in enumerate(sources):
            probe = FitProbe(self.policies)
            work = partial(self._score, probe=probe, examine=examine)
            tallies = [Tally()] * len(self._scorers)
            try:
                for added, sample, seen in source.map(work, mapper_for(jobs, source.size_in_bytes)):
                    probe.add(sample)
                    tallies = list(map(Tally.__add__, tallies, added))
                    if observer:
                        observer.collect(source, seen)
                    if progress:
                        progress((done + source.progress) / len(sources))
            except (RowError, StepError) as error:
                raise type(error)(f"{source.name}, {error}") from None
            own = self._results(source.name, tallies)
            results += own
            warnings += [*source.warnings, *tool_score_warnings(source, own)]
            warnings += probe.warnings(source.name) if self.doubts_fit else []
        return results, [*dict.fromkeys(warnings), *result_warnings(results)]

    def _score(
        self, batch: Batch, probe: FitProbe, examine: Examine | None
    ) -> tuple[list[Tally], Sample | None, Any]:
        if self.thresholds and batch.samples:
            raise InputError("No-answer probabilities go with one prediction a question.")
        questions = questions_of(batch, self.by)
        common = Tally(
            missing=len(questions.missing),
            span_rows=batch.span_rows,
            gold_checksum=gold_checksum(questions),
        )
        keys = question_keys(questions) if self.ci else None
        scored = {name: scorer.score_batch(batch) for name, scorer in self._scorers.items()}
        tallies = [
            self._tally(batch, questions, scorer.policy, scored[name], common, keys)
            for name, scorer in self._scorers.items()
        ]
        return tallies, probe.sample(batch, scored), examine and examine(batch, scored)

    def _tally(
        self,
        batch: Batch,
        questions: Batch,
        policy: Policy,
        scored: ScoredBatch,
        common: Tally,
        keys: "array[int] | None",
    ) -> Tally:
        candidates = (self.thresholds.apply(batch, scored),) if self.thresholds else ()
        scores, columns = question_scores(batch, scored), scored.columns
        return replace(
            common,
            has_answer=Totals.of(compress(scores, questions.answers), columns),
            no_answer=Totals.of(compress(scores, map(not_, questions.answers)), columns),
            extracted=len(scored.extracted),
            emptied=len(scored.emptied),
            defaulted=len(scored.defaulted),
            emptied_golds=len(scored.emptied_golds),
            selected=scored.selected,
            samples=samples_of(batch, scored, policy),
            candidates=candidates,
            rows=() if keys is None else (KeptRows(keys, self._packed(scores, columns)),),
            by={} if self.by is None else _totals_by(questions.fields[self.by], scores, columns),
        )

    def _packed(self, scores: list[Values], columns: Sequence[str]) -> "dict[str, array[float]]":
        kept = ((n, name) for n, name in enumerate(columns) if name in self._kept)
        return {name: array("d", map(itemgetter(n), scores)) for n, name in kept}

    def _results(self, system: str, tallies: list[Tally]) -> list[Result]:
        threshold = self.thresholds.threshold if self.thresholds else None
        results: dict[str | None, Result] = {}
        for (key, scorer), tally in zip(self._scorers.items(), tallies, strict=True):
            policy = scorer.policy
            signature = with_settings(policy.signature, self.no_answer, threshold)
            results[key] = Result(system, policy.name, signature, policy, tally)
        return [
            replace(results[name], baseline=results.get(key))
            for name, key in self._baseline_keys.items()
        ]


def _named_apart(policies: Sequence[Policy]) -> list[Policy]:
    """Beside its shipped namesake, a user's policy goes by its title."""
    shipped = {policy.name for policy in policies if not policy.shared_name}
    apart = [
        policy.replace(name=policy.title)
        if policy.shared_name and policy.name in shipped
        else policy
        for policy in policies
    ]
    digests: dict[str, str] = {}
    for policy in apart:
        if digests.setdefault(policy.name, policy.digest) != policy.digest:
            raise PolicyError(f"Two different policies are named '{policy.name}'. Rename one.")
    return apart


def _metrics_to_lend(policy: Policy, baseline: Policy) -> list[Metric]:
    first, *others = (branch.metrics for branch in policy.branches)
    return [
        metric
        for metric in first
        if all(metric in other for other in others)
        and not set(metric.column_names) <= set(baseline.columns)
    ]


def _totals_by(
    values: list[str | None], scores: list[Values], columns: Sequence[str]
) -> dict[str, Totals]:
    groups: dict[str, list[Values]] = {}
    for value, score in zip(values, scores, strict=True):
        groups.setdefault(value or NO_VALUE, []).append(score)
    return {value: Totals.of(group, columns) for value, group in groups.items()}
