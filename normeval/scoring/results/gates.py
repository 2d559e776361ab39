"""Minimum scores, for use in continuous integration."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from normeval.base.errors import InputError, suggest
from normeval.policy.model import Policy
from normeval.scoring.results.result import Result
from normeval.scoring.results.samples import MAJORITY

_SHORT_NAMES = {"em": "exact_match", "exact": "exact_match"}
_PASS_AT = re.compile(r"pass@[1-9][0-9]{0,8}")
_MOST_DECIMALS = 15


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


def chosen_metrics(
    typed: Iterable[str], policies: Sequence[Policy], stored: Sequence[str]
) -> list[str]:
    """The metrics that a user wants in tables. Without a rule, `accepted` only repeats EM."""
    ours = [
        name
        for policy in policies
        for name in policy.columns
        if name != "accepted" or policy.has_verdict
    ]
    return list(dict.fromkeys(column_named(name, [*ours, *stored]) for name in typed))


def past_limit(value: float, limit: float) -> str:
    """`value` with two decimals, or as many more as it takes to show its side of the limit."""
    for decimals in range(2, _MOST_DECIMALS):
        shown = round(value, decimals)
        if shown != limit and (shown < limit) == (value < limit):
            return f"{value:.{decimals}f}"
    return repr(value)


def gate_named(typed: str, columns: Collection[str]) -> str:
    """One of the columns or, if none has that name, a figure of the samples."""
    name = typed.strip().lower()
    if name not in columns and (name == MAJORITY or _PASS_AT.fullmatch(name)):
        return name
    return column_named(typed, columns)


def shortfalls(results: Sequence[Result], minimums: Mapping[str, float]) -> list[str]:
    """A minimum holds for the results whose policy has its metric."""
    columns = dict.fromkeys(name for result in results for name in result.totals.sums)
    gates = [(gate_named(name, columns), minimum) for name, minimum in minimums.items()]
    for gate in gates:
        check_minimum(*gate)
    failures = []
    for result in results:
        for metric, minimum in gates:
            if metric in columns and not result.has(metric):
                continue
            score = result.percent(metric) if metric in columns else _of_samples(result, metric)
            if score < minimum:
                shown = past_limit(score, minimum)
                failures.append(f"{result.label}: {metric} {shown} is under {minimum:.10g}.")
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
