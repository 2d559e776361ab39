"""Minimum scores, for use in continuous integration."""

import re
from collections.abc import Iterable, Mapping, Sequence

from normeval.base.errors import InputError, suggest
from normeval.policy.model import Policy
from normeval.scoring.results.result import Result
from normeval.scoring.results.samples import MAJORITY

_SHORT_NAMES = {"em": "exact_match", "exact": "exact_match"}
_PASS_AT = re.compile(r"pass@[1-9][0-9]{0,8}")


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


def gate_named(typed: str, policies: Iterable[Policy]) -> str:
    """A metric of the policies or, if they have none of that name, a figure of the samples."""
    columns, name = [name for own in policies for name in own.columns], typed.strip().lower()
    if name not in columns and (name == MAJORITY or _PASS_AT.fullmatch(name)):
        return name
    return column_named(typed, columns)


def shortfalls(results: Sequence[Result], minimums: Mapping[str, float]) -> list[str]:
    """A minimum holds for the results whose policy has its metric."""
    policies = [result.resolved_policy for result in results]
    gates = [(gate_named(name, policies), minimum) for name, minimum in minimums.items()]
    for gate in gates:
        check_minimum(*gate)
    columns = {name for policy in policies for name in policy.columns}
    failures = []
    for result in results:
        for metric, minimum in gates:
            if metric in columns and not result.has(metric):
                continue
            score = result.percent(metric) if metric in columns else _of_samples(result, metric)
            if score < minimum:
                failures.append(f"{result.label}: {metric} {score:.10g} is under {minimum:.10g}.")
    return failures


def _of_samples(result: Result, figure: str) -> float:
    if not (samples := result.samples):
        raise InputError(f"'{figure}' needs several samples a question. Add --samples.")
    if figure == MAJORITY:
        return samples.majority
    if (k := int(figure.removeprefix("pass@"))) > samples.fewest:
        raise InputError(
            f"{result.label}: '{figure}' needs {k} samples of every question, and some have only "
            f"{samples.fewest}. Choose a smaller k."
        )
    return samples.pass_rate(k)
