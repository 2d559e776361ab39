"""The single changes to a policy that the search tries."""

from collections.abc import Callable, Iterator
from typing import Any

from normeval.policy.model import Policy
from normeval.verdict.catalogue import GUARDS, TOLERANCES

_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0)
_RELATIVE_TOLERANCES = (None, 0.001, 0.01, 0.05)

# Single steps to try, by the key under which a child policy adds them.
_STEPS: dict[str, list[object]] = {
    "extract": [
        "remove_reasoning",
        "extract_final_answer",
        "remove_markdown",
        "extract_first_line",
    ],
    "before": [
        {"unicode_normalize": {"form": "NFKC", "keep_values": True}},
        {"aliases": {"common": True}},
        *("fold_accents", "fold_quotes", "fold_dashes", "detokenize", "expand_contractions"),
        *("numbers", "dates", "units"),
    ],
}

# The keys of a child policy.
Changes = dict[str, Any]
Move = Callable[[Changes], Changes]


def moves_from(policy: Policy) -> Iterator[Move]:
    first = policy.branches[0]
    inherited = first.accept.model_dump(mode="json")

    def with_rule(changes: Changes, keys: dict[str, Any]) -> Changes:
        rule = changes.get("accept", {}) | keys
        rule = {key: value for key, value in rule.items() if value != inherited[key]}
        return {key: value for key, value in (changes | {"accept": rule}).items() if value}

    def setting(**keys: object) -> Move:
        return lambda changes: with_rule(changes, keys)

    def switching(key: str, name: str) -> Move:
        def move(changes: Changes) -> Changes:
            names = changes.get("accept", {}).get(key, inherited[key])
            return with_rule(changes, {key: sorted({name}.symmetric_difference(names))})

        return move

    def adding(key: str, entry: object) -> Move:
        return lambda changes: changes | {key: [*changes.get(key, ()), entry]}

    for metric in dict.fromkeys(["recall", "f1", first.accept.metric]):
        if metric in policy.columns and metric not in ("exact_match", "contains"):
            yield from (setting(metric=metric, threshold=least) for least in _THRESHOLDS)
    yield setting(metric="contains", threshold=1.0)
    # `equal_values` says what kind of answers these are, and needs an extra.
    yield from (switching("tolerate", name) for name in TOLERANCES if name != "equal_values")
    yield from (switching("guards", name) for name in GUARDS)
    yield from (setting(relative_tolerance=share) for share in _RELATIVE_TOLERANCES)
    yield from (adding(key, entry) for key, entries in _STEPS.items() for entry in entries)
    yield from (adding("without", step.id) for step in (*first.extract, *first.steps))
