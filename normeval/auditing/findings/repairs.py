"""Edits to a policy that may end a finding: in words, and as the keys of a file that extends it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.edits import Clue, Pair
from normeval.auditing.findings.missed import steps_to_try
from normeval.policy.file_format import as_yaml, component_as_data
from normeval.policy.model import Policy
from normeval.steps.base import Step
from normeval.steps.text.patterns import PatternStep

# For a step, one that does its job with more care.
_SAFER = {
    "remove_punctuation": "fold_punctuation",
    "lowercase": "lowercase_words",
    "casefold": "lowercase_words",
}
_KEEP_MARKS = ("remove_punctuation", "fold_punctuation")
_HAVE_TABLES = ("aliases", "remove_words", "replace_text")
_MOST_MARKS = 3


class Repair(NamedTuple):
    words: str
    keys: dict[str, object]


def repairs_for(policy: Policy, clue: Clue, pair: Pair) -> Iterator[Repair]:
    """The best first. None adds a step that the policy has."""
    names = {step.name for step in policy.steps}
    if CODES[clue.code].scope == "missed":
        yield from _for_a_miss(policy, clue)
        return
    if clue.code == "brackets-lost" and "accounting_negatives" not in names:
        yield Repair(
            "add accounting_negatives as the first step", {"before": ["accounting_negatives"]}
        )
    if clue.code == "gold-unspaced" and "split_characters" not in names:
        yield Repair("add split_characters as the last step", {"after": ["split_characters"]})
    if step := _culprit(policy, clue):
        if (safer := _SAFER.get(step.name)) and safer not in names:
            keys: dict[str, object] = {"without": [step.id], "insert_after": {step.id: [safer]}}
            yield Repair(f"replace {step.id} with {safer}", keys)
        yield from (_setting(step, *option) for option in _other_options(step, clue, pair))


def removal(policy: Policy, clue: Clue) -> Iterator[Repair]:
    """The last resort: to do without the step that is to blame."""
    if CODES[clue.code].scope != "missed" and (step := _culprit(policy, clue)):
        can_be_narrowed = isinstance(step, PatternStep) or step.name in _HAVE_TABLES
        verb = "narrow or drop" if can_be_narrowed else "drop"
        yield Repair(f"{verb} {step.id}", {"without": [step.id]})


def _culprit(policy: Policy, clue: Clue) -> Step | None:
    return next((step for step in policy.extract + policy.steps if step.id == clue.step), None)


def _other_options(step: Step, clue: Clue, pair: Pair) -> Iterator[tuple[str, object]]:
    options = step.options()
    if step.name in _KEEP_MARKS:
        yield from (("keep", options.get("keep", "") + mark) for mark in _marks_of_one_side(pair))
    elif step.name == "remove_articles" and not options.get("cautious"):
        yield "cautious", True
    elif clue.code == "day-order-assumed" and "day_order" in options:
        yield "day_order", None


def _marks_of_one_side(pair: Pair) -> list[str]:
    ours, theirs = map(Counter, pair)
    differing = (ours - theirs) + (theirs - ours)
    return [char for char in differing if not (char.isalnum() or char.isspace())][:_MOST_MARKS]


def _setting(step: Step, option: str, value: object) -> Repair:
    words = f"set {option}: {as_yaml(value, one_line=True)} in {step.id}"
    return Repair(words, {"configure": {step.id: {option: value}}})


def _for_a_miss(policy: Policy, clue: Clue) -> Iterator[Repair]:
    """The step that the finding names: alone, and then with those that were tried ahead of it."""
    steps = steps_to_try(clue.code, policy)
    for position, step in enumerate(steps):
        if step.name != clue.step:
            continue
        if own := next((own for own in policy.steps if own.name == step.name), None):
            yield _setting(own, "form", step.options()["form"])
            return
        yield _adding(clue.code, [step])
        names = {own.name for own in policy.steps}
        yield _adding(clue.code, [own for own in steps[: position + 1] if own.name not in names])


def _adding(code: str, steps: Sequence[Step]) -> Repair:
    entries = list(map(component_as_data, steps))
    listed = ", ".join(as_yaml(entry, one_line=True) for entry in entries)
    if code == "missed-extraction":
        return Repair(f"add {listed} under extract", {"extract": entries})
    return Repair(f"add {listed} before the other steps", {"before": entries})
