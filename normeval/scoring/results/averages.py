"""A system's results on several data sets as one, in which each data set weighs the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import TypeVar

from normeval.policy.model import Policy, Selection
from normeval.scoring.results.result import Result
from normeval.scoring.totals import Totals

R = TypeVar("R", bound=Result)


@dataclass(frozen=True, repr=False, kw_only=True)
class Average(Result):
    """It has the metrics that all of `results` have. `total` counts all their questions."""

    results: tuple[Result, ...]

    @property
    def total(self) -> int:
        return sum(result.total for result in self.results)

    @property
    def parts(self) -> tuple[Result, ...]:
        return self.results

    @property
    def headline(self) -> tuple[str, ...]:
        """Its policy's, and those that all the data sets' own policies lead with."""
        first, *others = (result.headline for result in self.results)
        common = [name for name in first if all(name in other for other in others)]
        return tuple(dict.fromkeys([*self.resolved_policy.headline, *common]))

    @cached_property
    def totals(self) -> Totals:
        return Totals.mean_of([result.totals for result in self.results])


def by_dataset(results: Sequence[R]) -> dict[str | None, list[R]]:
    groups: dict[str | None, list[R]] = {}
    for result in results:
        groups.setdefault(result.dataset, []).append(result)
    return groups


def table_rows(results: Sequence[Result]) -> dict[tuple[str, str], dict[str, Result]]:
    """For each policy as it was asked for, and each system: the results by data set."""
    rows: dict[tuple[str, str], dict[str, Result]] = {}
    for result in results:
        for policy in result.asked_as if result.dataset else ():
            rows.setdefault((policy, result.system), {})[str(result.dataset)] = result
    return rows


def averages_of(results: Sequence[Result]) -> list[Average]:
    """For each system that has every data set, by system and then by policy."""
    count = len(by_dataset(results))
    rows = table_rows(results).items()
    averages = [
        _average(policy, list(own.values())) for (policy, _), own in rows if len(own) == count
    ]
    systems = list(dict.fromkeys(result.system for result in results))
    return sorted(averages, key=lambda average: systems.index(average.system))


def _average(name: str, results: Sequence[Result]) -> Average:
    first = results[0]
    policy, signature = first.resolved_policy, first.signature
    if name != first.policy:
        # It stands for each data set's own policy: a selection, by data set.
        chosen = {str(result.dataset): result.resolved_policy for result in results}
        policy = Policy.model_construct(name=name, select=Selection("dataset", chosen, None))
        signature = policy.signature
    baselines = [result.baseline for result in results if result.baseline]
    baseline = _average(baselines[0].policy, baselines) if baselines else None
    tally = reduce(add, (result.tally for result in results))
    return Average(
        first.system,
        name,
        signature,
        policy,
        tally,
        baseline,
        short_name=first.short_name,
        stored_metrics=first.stored_metrics,
        chosen_metrics=first.chosen_metrics,
        cluster=first.cluster,
        runs=_run_averages(name, results),
        results=tuple(results),
    )


def _run_averages(name: str, results: Sequence[Result]) -> tuple[Average, ...]:
    """Each run's own average, if all the data sets have the same runs."""
    by_name = [{run.system: run for run in result.runs} for result in results]
    if any(own.keys() != by_name[0].keys() for own in by_name):
        return ()
    return tuple(_average(name, [own[run] for own in by_name]) for run in by_name[0])
