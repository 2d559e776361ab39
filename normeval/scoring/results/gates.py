"""Minimum scores, for use in continuous integration."""

from collections.abc import Iterable, Mapping, Sequence

from normeval.base.errors import InputError, suggest
from normeval.policy.model import Policy
from normeval.scoring.results.result import Result

_SHORT_NAMES = {"em": "exact_match", "exact": "exact_match"}


def metric_named(typed: str, policies: Iterable[Policy]) -> str:
    return column_named(typed, (name for policy in policies for name in policy.columns))


def column_named(typed: str, names: Iterable[str]) -> str:
    """The column that a user means, whatever its case."""
    columns = {name: name for name in names}
    spellings = _SHORT_NAMES | {name.lower(): name for name in columns}
    if found := columns.get(typed.strip()) or spellings.get(typed.strip().lower()):
        return found
    raise InputError(f"There is no metric '{typed.strip()}'. {suggest(typed, columns)}")


def check_minimum(metric: str, minimum: float) -> None:
    if not minimum >= 0:  # NaN would pass every comparison.
        raise InputError(f"The minimum for {metric} is a percentage, such as 80, not {minimum}.")


def shortfalls(results: Sequence[Result], minimums: Mapping[str, float]) -> list[str]:
    """A minimum holds for the results whose policy has its metric."""
    policies = [result.resolved_policy for result in results]
    gates = [(metric_named(name, policies), minimum) for name, minimum in minimums.items()]
    for gate in gates:
        check_minimum(*gate)
    return [
        f"{result.label}: {metric} {result.percent(metric):.10g} is under {minimum:.10g}."
        for result in results
        for metric, minimum in gates
        if result.has(metric) and result.percent(metric) < minimum
    ]
