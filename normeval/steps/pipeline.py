"""Steps in sequence, over one text or a whole batch."""

from collections.abc import Sequence
from itertools import groupby

from normeval.errors import PolicyError
from normeval.steps.base import SEPARATOR, Step


class StepError(PolicyError):
    """A step gave up on a text. Whoever knows the row adds it to the message."""


def apply_steps(steps: Sequence[Step], text: str) -> str:
    """The plain path, which defines what every faster one must return."""
    for step in steps:
        text = step(text)
    return text


def linked(steps: Sequence[Step]) -> tuple[Step, ...]:
    """`steps`, each told which of them follow it."""
    later: tuple[Step, ...] = ()
    for step in reversed(steps):
        later = (step.followed_by(later), *later)
    return later


def trace_steps(steps: Sequence[Step], text: str) -> list[str]:
    """The text after each step."""
    return [text := step(text) for step in steps]


def apply_steps_to_batch(steps: Sequence[Step], texts: list[str]) -> list[str]:
    """`apply_steps` for each text. Runs of joinable steps see the batch as one long text."""
    for joinable, run in groupby(steps, key=lambda step: step.joinable):
        texts = (_apply_joined if joinable else _apply_to_distinct)(list(run), texts)
    return texts


def _apply_joined(steps: list[Step], texts: list[str]) -> list[str]:
    joined = SEPARATOR.join(texts)
    if joined.count(SEPARATOR) != len(texts) - 1:
        return _apply_to_distinct(steps, texts)
    for step in steps:
        joined = step.apply_joined(joined)
    results = joined.split(SEPARATOR)
    if len(results) != len(texts):
        names = ", ".join(step.id for step in steps)
        raise PolicyError(f"One of {names} claims to be joinable but adds or removes NULs.")
    return results


def _apply_to_distinct(steps: list[Step], texts: list[str]) -> list[str]:
    distinct = results = list(dict.fromkeys(texts))
    for step in steps:
        results = list(map(step.__call__, results))
    if len(distinct) == len(texts):
        return results
    return list(map(dict(zip(distinct, results, strict=True)).__getitem__, texts))
