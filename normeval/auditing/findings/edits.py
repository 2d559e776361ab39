"""What each step did to a prediction and a gold: the evidence for findings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from normeval.policy.model import Policy

Pair = tuple[str, str]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class Edit(NamedTuple):
    """A step that changed either side. Each pair is (prediction, gold)."""

    step: str
    before: Pair
    after: Pair


class Clue(NamedTuple):
    """A finding that has yet to be tied to a row."""

    code: str
    step: str | None
    message: str


def edits_of(policy: Policy, prediction: str, gold: str) -> Iterator[Edit]:
    """Extraction that picks the answer out is left aside; if it only drops marks, it counts."""
    pair = (prediction, gold)
    picked: list[Edit] = []
    for step in policy.extract:
        after = (step(pair[0]), gold)
        if skeleton(after[0]) != skeleton(pair[0]):
            picked.clear()
        elif after != pair:
            picked.append(Edit(step.id, pair, after))
        pair = after
    yield from picked
    for step in policy.steps:
        after = (step(pair[0]), step(pair[1]))
        if after != pair:
            yield Edit(step.id, pair, after)
        pair = after


def skeleton(text: str) -> str:
    """The letters and digits alone, without case."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def only_spaced_apart(pair: Pair) -> bool:
    """Whether the two differ in nothing but spaces and case."""
    return len({"".join(text.casefold().split()) for text in pair}) == 1


def shown(text: str) -> str:
    """A piece of an answer, for use inside a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
