"""A rule's units as lists of functions, one list for each stage of judging."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from normeval.metrics.row import Row
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.match import Match
from normeval.verdict.prediction import Prediction


class Guard(NamedTuple):
    """A guard's module defines `refuses`, which gives the positions that may not count."""

    reason: str
    refuses: Callable[[Match], Collection[int]]


class Plan(NamedTuple):
    """A tolerance's module defines one or more functions, named as the fields before `guards`."""

    # Whether the texts agree outright, whatever the metric says; each with its reason code.
    agrees: list[tuple[str, Callable[[Row, str], bool]]]
    # Another way to read the raw prediction, or the raw gold, that is tried if the first fails.
    reread: list[Callable[[str, list[tuple[str, str]]], str]]
    shorten: list[Callable[[str, Row], str]]
    # The normalized gold, put as the prediction puts it.
    restate: list[Callable[[Match], str]]
    # The words of either side in a common spelling.
    respell: list[Callable[[list[str]], list[str]]]
    # Other words of the prediction that stand for a word of the gold.
    forms: list[Callable[[str, Prediction], Iterable[str]]]
    # More positions that stand for words of the gold, where some are still missing.
    extend: list[Callable[[Match], dict[int, str]]]
    # Missing words of the gold that need not be there.
    excuse: list[Callable[[Match], Collection[str]]]
    # The words of either side that the metric counts.
    counted: list[Callable[[list[str]], list[str]]]
    guards: list[Guard]
    void: list[Guard]


@lru_cache(maxsize=64)
def plan_for(tolerate: tuple[str, ...], guards: tuple[str, ...], void: tuple[str, ...]) -> Plan:
    stages: dict[str, list[Any]] = {stage: [] for stage in Plan._fields[:-2]}
    for name in filter(tolerate.__contains__, TOLERANCES):
        module = import_module(f"normeval.verdict.tolerances.{name}")
        for stage, functions in stages.items():
            if function := getattr(module, stage, None):
                reason = TOLERANCES[name].reason
                functions.append((reason, function) if stage == "agrees" else function)
    return Plan(**stages, guards=_guards(guards), void=_guards(void))


def _guards(names: tuple[str, ...]) -> list[Guard]:
    return [
        Guard(unit.reason or name, import_module(f"normeval.verdict.guards.{name}").refuses)
        for name, unit in GUARDS.items()
        if name in names
    ]
