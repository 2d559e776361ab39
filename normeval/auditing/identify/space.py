"""The scorers to try: the shipped policies, then every combination of the choices."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict, cast

from normeval.base.limits import MAX_POLICY_BYTES
from normeval.base.yaml_files import read_yaml
from normeval.policy.catalogue import DEFAULT_POLICY, shipped_policies
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy

# The (choice, option) pairs that depart from SQuAD's.
Combination = tuple[tuple[str, str], ...]


class PolicyKeys(TypedDict, total=False):
    """The keys of a policy file that a candidate may need."""

    extends: str
    extract: list[object]
    steps: list[object]
    metrics: list[object]
    scoring: dict[str, object]


class _Option(PolicyKeys, total=False):
    early: list[object]


class _Choice(TypedDict):
    options: dict[str, _Option]
    moves: NotRequired[list[str]]


class _Space(TypedDict):
    most_departures: int
    choices: dict[str, _Choice]
    languages: dict[str, str]


class Candidate(NamedTuple):
    """A scorer, and what it gives in percent."""

    name: str
    scores: Mapping[str, float]
    shipped: Policy | None = None
    choices: Combination = ()

    @property
    def policy(self) -> PolicyKeys:
        """The keys of a policy file."""
        return {"extends": self.name} if self.shipped else policy_keys(self.choices)


@cache
def space() -> _Space:
    return cast(_Space, read_yaml(Path(__file__).with_name("space.yaml"), MAX_POLICY_BYTES).data)


def selecting_columns() -> list[str]:
    selections = (load_shipped(name).select for name in shipped_policies())
    return sorted({selection.by for selection in selections if selection})


def shipped_scorers(metrics: Collection[str], columns: Collection[str] = ()) -> list[Policy]:
    """Those that have the metrics: the default, then the benchmarks', the shortest first.

    One that selects is among them if the rows have its column.
    """
    policies = map(load_shipped, shipped_policies())
    usable = (policy for policy in policies if not policy.select or policy.select.by in columns)
    able = (policy for policy in usable if set(metrics) <= set(policy.columns))

    def rank(policy: Policy) -> tuple[bool, bool, bool, int]:
        reference = policy.reference
        is_official = bool(reference and set(metrics) <= set(reference.metrics))
        is_foreign = bool(reference and reference.language)
        size = sum(len(branch.components) for branch in policy.branches)
        return policy.name != DEFAULT_POLICY, is_foreign, not is_official, size

    return sorted(able, key=rank)


def combinations(metrics: Collection[str]) -> list[Combination]:
    """Those that can differ in the metrics, the nearest to SQuAD first."""
    each = [
        [(), *(((name, option),) for option in list(choice["options"])[1:])]
        for name, choice in space()["choices"].items()
        if any(_moves(name, metric) for metric in metrics)
    ]
    every = (sum(picked, ()) for picked in product(*each))
    return sorted((own for own in every if len(own) <= space()["most_departures"]), key=len)


@cache
def section_of(choice: str) -> str | None:
    """`extract` or `steps`, if that is the part of a policy that a choice is about."""
    keys = {key for option in space()["choices"][choice]["options"].values() for key in option}
    return next((section for section in ("extract", "steps") if section in keys), None)


def part_that_moves(combination: Combination, metric: str) -> Combination:
    return tuple(pair for pair in combination if _moves(pair[0], metric))


def _moves(choice: str, metric: str) -> bool:
    return metric in space()["choices"][choice].get("moves", [metric])


def policy_keys(combination: Combination) -> PolicyKeys:
    keys: PolicyKeys = {}
    options = dict(_options(combination))
    for choice, part in options.items():
        if choice == "punctuation":
            early = [step for own in options.values() for step in own.get("early", ())]
            keys["steps"] = keys.get("steps", []) + early
        for section in ("extract", "steps", "metrics"):
            if section in part:
                keys[section] = keys.get(section, []) + part[section]
        if "scoring" in part:
            keys["scoring"] = keys.get("scoring", {}) | part["scoring"]
    return keys


def _options(combination: Combination) -> Iterator[tuple[str, _Option]]:
    picked = dict(combination)
    for name, choice in space()["choices"].items():
        yield name, choice["options"][picked.get(name) or next(iter(choice["options"]))]


def describe(combination: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{choice}: {option}" for choice, option in combination)
