"""Results against each other: ranks, the pairs that swap, and paired tests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from normeval.errors import InputError
from normeval.scoring.results import Result
from normeval.scoring.statistics import (
    Interval,
    bootstrap_interval,
    column,
    same_questions,
    sign_flip_p_value,
)


@dataclass(frozen=True)
class Swap:
    """`systems[0]` leads under `policies[0]`, and `systems[1]` under `policies[1]`."""

    metric: str
    systems: tuple[str, str]
    policies: tuple[str, str]


@dataclass(frozen=True)
class PairedTest:
    """The second result less the first, in points. They share a system or a policy."""

    metric: str
    systems: tuple[str, str]
    policies: tuple[str, str]
    difference: float
    interval: Interval
    p_value: float


def with_baselines(results: Sequence[Result]) -> list[Result]:
    """Each system's baseline, then its results, with no repeats."""
    everything = (item for result in results for item in (result.baseline, result) if item)
    return list({(result.system, result.policy): result for result in everything}.values())


def headline_metrics(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys(name for result in results for name in result._policy._headline))


def ranks(results: Sequence[Result], metric: str) -> dict[str, dict[str, int]]:
    """Each system's rank under each policy with the metric. Equal scores share the better rank."""
    return {
        policy: {
            result.system: 1
            + sum(rival.percent(metric) > result.percent(metric) for rival in field)
            for result in field
        }
        for policy, field in _grouped(results, lambda result: result.policy).items()
        if field[0]._has(metric)
    }


def swaps(results: Sequence[Result]) -> Iterator[Swap]:
    for metric in headline_metrics(results):
        for (policy, before), (other, after) in combinations(ranks(results, metric).items(), 2):
            for leader, follower in combinations(sorted(before, key=before.__getitem__), 2):
                if before[leader] < before[follower] and after[leader] > after[follower]:
                    yield Swap(metric, (leader, follower), (policy, other))


def paired_tests(results: Sequence[Result]) -> Iterator[PairedTest]:
    """Every two policies on a system, then every two systems under a policy."""
    by_system = _grouped(with_baselines(results), lambda result: result.system)
    by_policy = _grouped(results, lambda result: result.policy)
    for group in (*by_system.values(), *by_policy.values()):
        for first, second in combinations(group, 2):
            # Each policy has its own scoring of the baseline, in its own columns.
            own = second.baseline
            is_own = own and (own.system, own.policy) == (first.system, first.policy)
            yield from _test(own if own and is_own else first, second)


def _test(first: Result, second: Result) -> Iterator[PairedTest]:
    rows, other_rows = first._tally.rows, second._tally.rows
    if not same_questions(rows, other_rows):
        raise InputError(
            "Paired tests need the same questions, but "
            f"'{first.system}' ({first.total:,} rows) and "
            f"'{second.system}' ({second.total:,} rows) differ in their ids, questions or golds. "
            "Score both against one --gold file, or leave out --ci."
        )
    for metric in headline_metrics([first, second]):
        if not (first._has(metric) and second._has(metric)):
            continue
        differences = column(other_rows, metric) - column(rows, metric)
        yield PairedTest(
            metric,
            (first.system, second.system),
            (first.policy, second.policy),
            second._totals.gain_over(first._totals).percent(metric),
            bootstrap_interval(differences),
            sign_flip_p_value(differences),
        )


def _grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups
