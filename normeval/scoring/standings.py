"""Results that may be ranked and tested against each other: a data set's, or the averages."""

from collections.abc import Sequence
from dataclasses import dataclass

from normeval.scoring.averages import averages_of, by_dataset
from normeval.scoring.comparisons import PairedTest, paired_tests
from normeval.scoring.results import Result


@dataclass(frozen=True)
class Standing:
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
    groups.setdefault(None, [*averages_of(results)])
    has_tests = bool(results[0].tally.rows)
    return {
        dataset: Standing(own, tuple(paired_tests(own)) if has_tests else ())
        for dataset, own in groups.items()
    }
