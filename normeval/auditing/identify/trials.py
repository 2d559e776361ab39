"""The totals of hundreds of scorers, at the cost of a few dozen."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from itertools import chain, count, islice
from typing import Any

from normeval.auditing.identify.space import Combination, policy_keys
from normeval.base.errors import NormevalError
from normeval.metrics.measuring import Measurer, Values
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import Rules
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch, Source
from normeval.scoring.scorer import Scorer, normalize_rows
from normeval.scoring.selection import scorer_for
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for
from normeval.verdict.rule import Accept

# By the digest of a policy, or by combination. A text says why a scorer could not be run.
Outcomes = dict[str | Combination, Totals | str]
_Trial = Callable[[Batch], Outcomes]
# A prediction and the golds that count, normalized; None for a row that scores 0.
_Texts = tuple[str, tuple[str, ...]] | None
_Numbers = tuple[int, ...]

# Workers' results come back in order, so a slow trial would hold up many small tasks.
_TASKS = 6
# A small file stays whole, so that only one worker loads what a policy needs.
_BATCHES_A_TASK = 4
_GOLD_OPTIONS = ("golds", "empty_golds")


def trimmed(policy: Policy, metrics: Collection[str]) -> Policy:
    """`policy` without what cannot move these metrics, so that more policies turn out alike."""
    if "accepted" in metrics or policy.accept.void:
        return policy
    needed = tuple(own for own in policy.metrics if not set(metrics).isdisjoint(own.column_names))
    return policy.replace(metrics=needed, accept=Accept.model_construct())


def run_trials(
    source: Source,
    policies: Sequence[Policy],
    combinations: Sequence[Combination],
    jobs: int | None,
    progress: Callable[[float], None],
) -> Outcomes:
    trials: list[_Trial] = [_Combinations(combinations)] if combinations else []
    trials += map(_OnePolicy, {policy.digest: policy for policy in policies}.values())
    shares = [trials[first::_TASKS] for first in range(_TASKS)]
    batches = source.batches()
    groups = iter(lambda: list(islice(batches, _BATCHES_A_TASK)), [])
    tasks = ((n, group) for group in groups for n in range(_TASKS))
    mapper = mapper_for(jobs, source.size_in_bytes * len(trials))
    outcomes: Outcomes = {}
    before = 0.0
    for done, found in enumerate(mapper(partial(_run_task, shares), tasks), 1):
        for key, outcome in chain.from_iterable(own.items() for own in found):
            known = outcomes.get(key, Totals())
            if isinstance(known, Totals):
                outcomes[key] = known + outcome if isinstance(outcome, Totals) else outcome
        progress(before + ((done - 1) % _TASKS + 1) / _TASKS * (source.progress - before))
        before = before if done % _TASKS else source.progress
    return outcomes


def _run_task(shares: Sequence[Sequence[_Trial]], task: tuple[int, list[Batch]]) -> list[Outcomes]:
    return [trial(batch) for trial in shares[task[0]] for batch in task[1]]


class _OnePolicy:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def __call__(self, batch: Batch) -> Outcomes:
        try:
            return {self._policy.digest: scorer_for(self._policy).score_batch(batch).totals()}
        except NormevalError as error:
            return {self._policy.digest: str(error)}


class _Combinations:
    """Most choices leave most rows alone, so each distinct outcome of a row is measured once."""

    def __init__(self, combinations: Sequence[Combination]) -> None:
        # How each extracts, normalizes, picks the golds that count, and compares.
        self._stages: dict[Combination, tuple[str, ...]] = {}
        for combination in combinations:
            keys = policy_keys(combination)
            scoring = keys.pop("scoring", {})
            golds = {"scoring": {key: scoring.pop(key) for key in _GOLD_OPTIONS if key in scoring}}
            measure = {"scoring": scoring, "metrics": keys.pop("metrics", [])}
            extract = {"extract": keys.pop("extract", [])}
            self._stages[combination] = tuple(map(json.dumps, (extract, keys, golds, measure)))

    def __call__(self, batch: Batch) -> Outcomes:
        """Choices that give the same rows at one stage share all the later stages."""
        # Rows go by number, since a number is far quicker to look up than its texts.
        numbers: dict[_Texts, int] = defaultdict(count().__next__)
        measured = cache(lambda comparing: _Measured(_policy(comparing), numbers))
        extracted = cache(lambda extract: _extracted(_policy(extract), batch))
        normalized = cache(lambda steps, answers: _normalized(_policy(steps), answers, batch))

        @cache
        def counted(extract: str, steps: str, counting: str) -> _Numbers:
            return numbered(counting, normalized(steps, extracted(extract)))

        @cache
        def numbered(counting: str, rows: tuple[_Texts, ...]) -> _Numbers:
            rules = Rules(_policy(counting).scoring)
            return tuple(numbers[row and (row[0], _counted(rules, row[1]))] for row in rows)

        return {
            combination: measured(comparing)[counted(*stages)]
            for combination, (*stages, comparing) in self._stages.items()
        }


class _Measured(dict[_Numbers, Totals]):
    """The totals of numbered rows, under one way to compare."""

    def __init__(self, policy: Policy, rows: Collection[_Texts]) -> None:
        # The golds are already those that count.
        keeping = policy.scoring.model_copy(update={"empty_golds": "keep"})
        self._measurer = Measurer(keeping, (), policy.metrics)
        self._rows = rows
        self._values: list[Values] = []

    def __missing__(self, numbers: _Numbers) -> Totals:
        measure, columns = self._measurer.measure, self._measurer.columns
        for texts in islice(self._rows, len(self._values), None):
            self._values.append(measure(Row(*texts, *texts)) if texts else (0.0,) * len(columns))
        totals = self[numbers] = Totals.of(map(self._values.__getitem__, numbers), columns)
        return totals


def _counted(rules: Rules, golds: Sequence[str]) -> tuple[str, ...]:
    """As a key, `NO_ANSWER` would equal a gold that is empty."""
    counted = rules.golds_that_count(golds)
    return () if counted[0] is NO_ANSWER else tuple(counted)


@cache
def _policy(keys: str) -> Policy:
    data: Mapping[str, Any] = json.loads(keys)
    return load_policy({"steps": [], **data})


def _extracted(policy: Policy, batch: Batch) -> tuple[str | None, ...]:
    """None for a row that scores 0."""
    prepared = Scorer(policy).prepare_batch(batch)
    void = {*batch.missing, *prepared.emptied}
    return tuple(None if n in void else text for n, text in enumerate(prepared.predictions))


def _normalized(policy: Policy, answers: Sequence[str | None], batch: Batch) -> tuple[_Texts, ...]:
    texts = normalize_rows(policy.steps, [answer or "" for answer in answers], batch.answers)
    rows = zip(answers, *texts, strict=True)
    return tuple(None if given is None else (text, tuple(golds)) for given, text, golds in rows)
