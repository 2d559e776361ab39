"""The batch loop: every policy over every system, down to results and warnings."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import attrgetter, not_

from normeval.errors import InputError, PolicyError
from normeval.metrics.standard import HEADLINE_METRICS, Score
from normeval.policy.model import Policy
from normeval.policy.signature import signature_of
from normeval.scoring.cautions import result_warnings
from normeval.scoring.examples import Batch, Source
from normeval.scoring.fingerprints import gold_checksum, question_keys
from normeval.scoring.results import Result, Tally
from normeval.scoring.scorer import ScoredBatch, Scorer
from normeval.scoring.statistics import KeptRows
from normeval.scoring.thresholds import Thresholds
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for
from normeval.steps.pipeline import StepError

# Sees every batch in input order, with its rows under each policy and the baseline, by name.
Observer = Callable[[Source, Batch, Mapping[str, ScoredBatch]], None]
_Outcome = tuple[list[Tally], tuple[Batch, dict[str, ScoredBatch]] | None]

NO_VALUE = "(none)"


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
        self.policies = _distinct(policies)
        self.baseline = baseline
        self.no_answer = tuple(no_answer)
        self.thresholds = thresholds
        self.by = by
        self.ci = ci
        everything = _distinct([*policies, baseline] if baseline else policies)
        self.scorers = {policy.name: Scorer(policy, no_answer) for policy in everything}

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
        work = partial(self._score, keep_rows=observer is not None)
        for done, source in enumerate(sources):
            tallies = [Tally()] * len(self.scorers)
            try:
                for added, rows in source.map(work, mapper_for(jobs, source.size_in_bytes)):
                    tallies = list(map(Tally.__add__, tallies, added))
                    if observer and rows:
                        observer(source, *rows)
                    if progress:
                        progress((done + source.progress) / len(sources))
            except StepError as error:
                raise StepError(f"{source.name}, {error}") from None
            results += self._results(source.name, tallies)
            warnings += source.warnings
        return results, [*dict.fromkeys(warnings), *result_warnings(results)]

    def _score(self, batch: Batch, keep_rows: bool) -> _Outcome:
        common = Tally(
            missing=len(batch.missing),
            span_rows=batch.span_rows,
            gold_checksum=gold_checksum(batch),
        )
        keys = question_keys(batch) if self.ci else None
        scored = {name: scorer.score_batch(batch) for name, scorer in self.scorers.items()}
        tallies = [self._tally(batch, rows, common, keys) for rows in scored.values()]
        return tallies, (batch, scored) if keep_rows else None

    def _tally(
        self, batch: Batch, scored: ScoredBatch, common: Tally, keys: "array[int] | None"
    ) -> Tally:
        candidates = (self.thresholds.apply(batch, scored),) if self.thresholds else ()
        scores = scored.scores
        return replace(
            common,
            has_answer=Totals.of(compress(scores, batch.answers)),
            no_answer=Totals.of(compress(scores, map(not_, batch.answers))),
            extracted=len(scored.extracted),
            emptied=len(scored.emptied),
            candidates=candidates,
            rows=() if keys is None else (_pack(keys, scores),),
            by={} if self.by is None else _totals_by(batch.fields[self.by], scores),
        )

    def _results(self, system: str, tallies: list[Tally]) -> list[Result]:
        threshold = self.thresholds.threshold if self.thresholds else None
        results = {}
        for (name, scorer), tally in zip(self.scorers.items(), tallies, strict=True):
            signature = signature_of(scorer.policy, self.no_answer, threshold)
            results[name] = Result(system, name, signature, scorer.policy, tally)
        baseline = results[self.baseline.name] if self.baseline else None
        return [replace(results[policy.name], baseline=baseline) for policy in self.policies]


def _distinct(policies: Sequence[Policy]) -> list[Policy]:
    if not policies:
        raise InputError("The list of policies is empty. Name one, or leave it out.")
    named: dict[str, Policy] = {}
    for policy in policies:
        if named.setdefault(policy.name, policy).digest != policy.digest:
            raise PolicyError(f"Two different policies are named '{policy.name}'. Rename one.")
    return list(named.values())


def _pack(keys: "array[int]", scores: list[Score]) -> KeptRows:
    columns = {name: array("d", map(attrgetter(name), scores)) for name in HEADLINE_METRICS}
    return KeptRows(keys, columns)


def _totals_by(values: list[str | None], scores: list[Score]) -> dict[str, Totals]:
    groups: dict[str, list[Score]] = {}
    for value, score in zip(values, scores, strict=True):
        groups.setdefault(value or NO_VALUE, []).append(score)
    return {value: Totals.of(group) for value, group in groups.items()}
