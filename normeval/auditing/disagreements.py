"""The rows that two policies score differently."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from typing import NamedTuple

from normeval.policy.model import Policy
from normeval.scoring.batch import Batch, Example, Source
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.scored import ScoredBatch

# Of each kind of disagreement. The rest are only counted.
MOST_KEPT = 1000


class Kind(NamedTuple):
    """Two policies, and each metric in which they differ with the one that is higher in it."""

    policies: tuple[str, str]
    higher: tuple[tuple[str, str], ...]


@dataclass
class Rows:
    count: int = 0
    first: list[Example] = field(default_factory=list)


class Disagreements:
    """Gathers them between every two policies of a run, the baseline included."""

    def __init__(self) -> None:
        # By data set and system. A pair of policies that always agree has no kind.
        self.found: dict[tuple[str | None, str], dict[Kind, Rows]] = {}
        # The run's own abstention phrases, with which a row can be judged again.
        self.no_answer: tuple[str, ...] = ()

    def observer(self, evaluator: Evaluator, dataset: str | None = None) -> Observer:
        self.no_answer = evaluator.no_answer
        scored_as = {policy.name: policy for policy in evaluator.policies}
        if evaluator.baseline and evaluator.baseline.name not in scored_as:
            scored_as[str(next(iter(evaluator._baseline_keys.values())))] = evaluator.baseline

        def collect(source: Source, found: dict[Kind, Rows]) -> None:
            known = self.found.setdefault((dataset, source.name), {})
            for kind, rows in found.items():
                kept = known.setdefault(kind, Rows())
                kept.count += rows.count
                kept.first += rows.first[: MOST_KEPT - len(kept.first)]

        return Observer(partial(_examine, scored_as), collect)


def compared_metrics(first: Policy, second: Policy) -> list[str]:
    """A policy without a verdict of its own accepts its exact matches."""
    headline = dict.fromkeys(first.headline + second.headline)
    return [name for name in headline if name in first.columns and name in second.columns]


def _examine(
    scored_as: Mapping[str, Policy], batch: Batch, scored: Mapping[str, ScoredBatch]
) -> dict[Kind, Rows]:
    found: dict[Kind, Rows] = {}
    for (key, policy), (other_key, other) in combinations(scored_as.items(), 2):
        metrics, names = compared_metrics(policy, other), (policy.name, other.name)
        sides = (scored[own].within(tuple(metrics)).scores for own in (key, other_key))
        for row, (ours, theirs) in enumerate(zip(*sides, strict=True)):
            if ours == theirs:
                continue
            scores = zip(metrics, ours, theirs, strict=True)
            higher = tuple((name, names[a < b]) for name, a, b in scores if a != b)
            rows = found.setdefault(Kind(names, higher), Rows())
            rows.count += 1
            if len(rows.first) < MOST_KEPT:
                rows.first.append(batch.example(row))
    return found
