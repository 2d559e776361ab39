"""Results against each other: ranks, the pairs that swap, paired tests and who leads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from normeval.scoring.results.averages import averages_of, by_dataset
from normeval.scoring.results.pairing import check_paired, independent_parts
from normeval.scoring.results.result import Result
from normeval.stats.intervals import ALPHA, Interval, difference_test, holm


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
    # Among more than two systems: adjusted for all their pairs under this policy and metric.
    p_holm: float | None = None

    @property
    def is_significant(self) -> bool:
        return (self.p_value if self.p_holm is None else self.p_holm) < ALPHA


def with_baselines(results: Sequence[Result]) -> list[Result]:
    """Each system's baseline, then its results, with no repeats."""
    everything = (item for result in results for item in (result.baseline, result) if item)
    return list({(result.system, result.policy): result for result in everything}.values())


def headline_metrics(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys(name for result in results for name in result.headline))


def ranks(results: Sequence[Result], metric: str) -> dict[str, dict[str, int]]:
    """Each system's rank under each policy with the metric. Equal scores share the better rank."""
    return {
        policy: {
            result.system: 1
            + sum(rival.percent(metric) > result.percent(metric) for rival in field)
            for result in field
        }
        for policy, field in _grouped(results, lambda result: result.policy).items()
        # Without a rule, the verdict only repeats exact match.
        if all(own.has(metric) and (metric != "accepted" or own.has_accept_rule) for own in field)
    }


def swaps(results: Sequence[Result]) -> Iterator[Swap]:
    for metric in headline_metrics(results):
        for (policy, before), (other, after) in combinations(ranks(results, metric).items(), 2):
            both = filter(after.__contains__, before)
            for leader, follower in combinations(sorted(both, key=before.__getitem__), 2):
                if before[leader] < before[follower] and after[leader] > after[follower]:
                    yield Swap(metric, (leader, follower), (policy, other))


def paired_tests(results: Sequence[Result], shown: Sequence[str] = ()) -> Iterator[PairedTest]:
    """Every two policies on a system, then every two systems under a policy.

    Systems are also tested in the metrics that a table has `shown` for other policies' sake.
    """
    for own in _grouped(with_baselines(results), lambda result: result.system).values():
        for first, second in combinations(own, 2):
            yield from _tests(_as_seen_from(second, first), second)
    for rivals in _grouped(results, lambda result: result.policy).values():
        further = [name for name in shown if name in rivals[0].metrics]
        tests = [test for a, b in combinations(rivals, 2) for test in _tests(a, b, further)]
        yield from _with_holm(tests) if len(rivals) > 2 else tests


def _tests(first: Result, second: Result, further: Sequence[str] = ()) -> Iterator[PairedTest]:
    """For averages, questions are paired within each data set."""
    systems, policies = (first.system, second.system), (first.policy, second.policy)
    pairs = [(a.questions, b.questions) for a, b in zip(first.parts, second.parts, strict=True)]
    for pair in pairs:
        check_paired(*pair)
    gain = second.totals.gain_over(first.totals)
    for metric in dict.fromkeys([*headline_metrics([first, second]), *further]):
        # No policy changes a stored metric.
        is_same = first.system == second.system and metric in first.stored_metrics
        if first.has(metric) and second.has(metric) and not is_same:
            gains = [b.gains_over(a, metric) for a, b in pairs]
            test = difference_test(*independent_parts([a for a, _ in pairs], gains))
            yield PairedTest(metric, systems, policies, gain.percent(metric), *test)


def _as_seen_from(result: Result, other: Result) -> Result:
    """Each policy has its own scoring of the baseline, in its own columns."""
    own = result.baseline
    return own if own and (own.system, own.policy) == (other.system, other.policy) else other


def _with_holm(tests: list[PairedTest]) -> list[PairedTest]:
    adjusted = {
        metric: iter(holm([test.p_value for test in tests if test.metric == metric]))
        for metric in {test.metric for test in tests}
    }
    return [replace(test, p_holm=next(adjusted[test.metric])) for test in tests]


def _grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


@dataclass(frozen=True)
class Standing:
    """Results that may be ranked and tested against each other: a data set's, or the averages."""

    results: Sequence[Result]
    # Empty unless intervals were asked for.
    tests: Sequence[PairedTest]

    @property
    def has_rivals(self) -> bool:
        return len({result.system for result in self.results}) > 1

    def is_best(self, result: Result, metric: str) -> bool:
        return len(self._rivals(result)) > 1 and result.system in self._leaders(result, metric)

    def trails_significantly(self, result: Result, metric: str) -> bool:
        """Whether a test tells the result from the best under its policy."""
        pairs = [{leader, result.system} for leader in self._leaders(result, metric)]
        return not self.is_best(result, metric) and any(
            test.is_significant
            for test in self.tests
            if (test.metric, test.policies) == (metric, (result.policy, result.policy))
            and set(test.systems) in pairs
        )

    def _rivals(self, result: Result) -> list[Result]:
        return [rival for rival in self.results if rival.policy == result.policy]

    def _leaders(self, result: Result, metric: str) -> list[str]:
        scores = {rival.system: rival.percent(metric) for rival in self._rivals(result)}
        return [system for system, score in scores.items() if score == max(scores.values())]


def standings_of(results: Sequence[Result]) -> dict[str | None, Standing]:
    """One for each data set. That under None has their averages, or a plain run's results."""
    groups = by_dataset(results)
    shown = {dataset: headline_metrics(own) for dataset, own in groups.items()}
    if None not in groups:
        groups[None] = [*averages_of(results)]
        first, *others = shown.values()
        shown[None] = [name for name in first if all(name in other for other in others)]
    has_tests = bool(results[0].tally.rows)
    return {
        dataset: Standing(own, tuple(paired_tests(own, shown[dataset])) if has_tests else ())
        for dataset, own in groups.items()
    }
