"""Minimum scores, for use in continuous integration."""

from collections.abc import Mapping, Sequence

from normeval.errors import InputError, suggest
from normeval.metrics.standard import Score
from normeval.scoring.results import Result


def check_minimums(minimums: Mapping[str, float]) -> None:
    for metric, minimum in minimums.items():
        if metric not in Score._fields:
            raise InputError(f"There is no metric '{metric}'. {suggest(metric, Score._fields)}")
        if not minimum >= 0:  # NaN would pass every comparison.
            raise InputError(
                f"The minimum for {metric} is a percentage, such as 80, not {minimum}."
            )


def shortfalls(results: Sequence[Result], minimums: Mapping[str, float]) -> list[str]:
    check_minimums(minimums)
    return [
        f"{result.system} under {result.policy}: {metric} {result.percent(metric):.10g} "
        f"is under {minimum:.10g}."
        for result in results
        for metric, minimum in minimums.items()
        if result.percent(metric) < minimum
    ]
