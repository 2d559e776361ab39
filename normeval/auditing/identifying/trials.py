"""The totals of hundreds of scorers, at the cost of a few dozen."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from normeval.auditing.identifying.space import Combination, policy_keys
from normeval.errors import NormevalError
from normeval.metrics.measuring import Measurer, Values
from normeval.metrics.row import Row
from normeval.metrics.standard import Rules
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.examples import Batch, Source
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for
from normeval.verdict.rule import Accept

# By the digest of a policy, or by combination. A text says why a scorer could not be run.
Outcomes = dict[str | Combination, Totals | str]
_Trial = Callable[[Batch], Outcomes]
# A prediction and the golds that count, normalized; None for a row that scores 0.
_Texts = tuple[str, tuple[str, ...]] | None

_GOLD_OPTIONS = ("golds", "empty_golds")


def trimmed(policy: Policy, metrics: Collection[str]) -> Policy:
    """`policy` without what cannot move these metrics, so that more policies turn out alike."""
    if "accepted" in metrics or policy.accept.void:
        return policy
    needed = tuple(own for own in policy.metrics if not set(metrics).isdisjoint(own.column_names))
    return policy._replace(metrics=needed, accept=Accept.model_construct())


def run_trials(
    source: Source,
    policies: Sequence[Policy],
    combinations: Sequence[Combination],
    jobs: int | None,
    progress: Callable[[float], None],
) -> Outcomes:
    trials: list[_Trial] = [_Combinations(combinations)] if combinations else []
    trials += map(_OnePolicy, {policy.digest: policy for policy in policies}.values())
    items = ((n, batch) for batch in source.batches() for n in range(len(trials)))
    mapper = mapper_for(jobs, source.size_in_bytes * len(trials))
    outcomes: Outcomes = {}
    before = 0.0
    for done, found in enumerate(mapper(_Dispatch(trials), items), 1):
        for key, outcome in found.items():
            known = outcomes.get(key, Totals())
            if isinstance(known, Totals):
                outcomes[key] = known + outcome if isinstance(outcome, Totals) else outcome
        share = (done - 1) % len(trials) / len(trials)
        progress(before + share * (source.progress - before))
        before = before if done % len(trials) else source.progress
    return outcomes


class _Dispatch:
    def __init__(self, trials: Sequence[_Trial]) -> None:
        self._trials = trials

    def __call__(self, item: tuple[int, Batch]) -> Outcomes:
        return self._trials[item[0]](item[1])


class _OnePolicy:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def __call__(self, batch: Batch) -> Outcomes:
        try:
            return {self._policy.digest: Scorer(self._policy).score_batch(batch).totals()}
        except NormevalError as error:
            return {self._policy.digest: str(error)}


class _Combinations:
    """Most choices leave most rows alone, so each distinct outcome of a row is measured once."""

    def __init__(self, combinations: Sequence[Combination]) -> None:
        # By how they normalize, then by which golds count, then by how they compare.
        self._tree: dict[str, dict[str, dict[str, Combination]]] = {}
        for combination in combinations:
            keys = policy_keys(combination)
            scoring = keys.pop("scoring", {})
            golds = {"scoring": {key: scoring.pop(key) for key in _GOLD_OPTIONS if key in scoring}}
            measure = {"scoring": scoring, "metrics": keys.pop("metrics", [])}
            steps, counting, comparing = map(json.dumps, (keys, golds, measure))
            self._tree.setdefault(steps, {}).setdefault(counting, {})[comparing] = combination

    def __call__(self, batch: Batch) -> Outcomes:
        outcomes: Outcomes = {}
        measured: dict[str, _Measured] = {}
        for steps, by_golds in self._tree.items():
            rows = _normalized(_policy(steps), batch)
            for counting, by_measure in by_golds.items():
                counted = Counter(_with_golds_that_count(Rules(_policy(counting).scoring), rows))
                for comparing, combination in by_measure.items():
                    if comparing not in measured:
                        measured[comparing] = _Measured(_policy(comparing))
                    outcomes[combination] = measured[comparing].totals(counted)
        return outcomes


class _Measured(dict[_Texts, Values]):
    def __init__(self, policy: Policy) -> None:
        self._measurer = Measurer(policy.scoring, (), policy.metrics)
        keeping = policy.scoring.model_copy(update={"empty_golds": "keep"})
        self._with_empty_golds = Measurer(keeping, (), policy.metrics)
        self[None] = (0.0,) * len(self._measurer.columns)

    def __missing__(self, texts: tuple[str, tuple[str, ...]]) -> Values:
        # The golds are already those that count. Only an empty one needs the slower rules.
        measurer = self._with_empty_golds if "" in texts[1] else self._measurer
        values = self[texts] = measurer.measure(Row(*texts, *texts))
        return values

    def totals(self, rows: Counter[_Texts]) -> Totals:
        return Totals.of(map(self.__getitem__, rows.elements()), self._measurer.columns)


@cache
def _policy(keys: str) -> Policy:
    data: Mapping[str, Any] = json.loads(keys)
    return load_policy({"steps": [], **data})


def _normalized(policy: Policy, batch: Batch) -> list[_Texts]:
    prepared = Scorer(policy).prepare_batch(batch)
    rows: list[_Texts] = list(zip(prepared.predictions, map(tuple, prepared.golds), strict=True))
    for position in (*batch.missing, *prepared.emptied):
        rows[position] = None
    return rows


def _with_golds_that_count(rules: Rules, rows: list[_Texts]) -> Iterator[_Texts]:
    return (row and (row[0], tuple(rules.golds_that_count(row[1]))) for row in rows)
