"""The rows that two policies score differently."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from normeval.policy.model import Policy
from normeval.scoring.batch import Example
from normeval.scoring.run import Collector, Run, Scored, Task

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


class Disagreements(NamedTuple):
    # By data set and system. A pair of policies that always agree has no kind.
    found: dict[tuple[str | None, str], dict[Kind, Rows]]
    # The run's own abstention phrases, with which a row can be judged again.
    no_answer: tuple[str, ...]


class DisagreementCollector(Collector[dict[Kind, Rows], Disagreements]):
    """Gathers them between every two policies of a run, the baseline included."""

    def __init__(self, run: Run) -> None:
        self._outcome = Disagreements({}, run.no_answer)

    def examiner(self, task: Task) -> Callable[[Scored], dict[Kind, Rows]]:
        return _examine

    def merge(self, task: Task, part: dict[Kind, Rows]) -> None:
        known = self._outcome.found.setdefault((task.dataset, task.source.name), {})
        for kind, rows in part.items():
            kept = known.setdefault(kind, Rows())
            kept.count += rows.count
            kept.first += rows.first[: MOST_KEPT - len(kept.first)]

    def finish(self) -> Disagreements:
        return self._outcome


def compared_metrics(first: Policy, second: Policy) -> list[str]:
    """A policy without a verdict of its own accepts its exact matches."""
    headline = dict.fromkeys(first.headline + second.headline)
    return [name for name in headline if name in first.columns and name in second.columns]


def _examine(scored: Scored) -> dict[Kind, Rows]:
    tables = list(scored.values())
    batch, baseline = tables[0].batch, tables[0].baseline
    if baseline and baseline.policy.name not in scored:
        tables.append(baseline)
    found: dict[Kind, Rows] = {}
    for one, other in combinations(tables, 2):
        metrics = compared_metrics(one.policy, other.policy)
        names = one.policy.name, other.policy.name
        sides = (own.within(tuple(metrics)).scores for own in (one, other))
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
