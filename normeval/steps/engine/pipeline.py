"""Steps in sequence, over one text or a whole batch."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import cast

from normeval.base.errors import PolicyError
from normeval.steps.base import SEPARATOR, Step
from normeval.steps.engine.protection import ProtectedText, plain

# A step, or a stage of an `ExtractionChain`.
TextFunction = Callable[[str], str]


class StepError(PolicyError):
    """A step gave up on a text. Whoever knows the row adds it to the message."""


def apply_steps(steps: Sequence[TextFunction], text: str) -> str:
    """The plain path, which defines what every faster one must return."""
    return plain(advance(steps, text))


def advance(steps: Sequence[TextFunction], text: str) -> str:
    """`apply_steps`, for a text that more steps will get: what they settle stays protected."""
    for step in steps:
        text = text.after(step) if type(text) is ProtectedText else step(text)
    return text


def trace_steps(steps: Sequence[TextFunction], text: str) -> list[str]:
    """The text after each step."""
    return [plain(text := advance([step], text)) for step in steps]


def apply_steps_to_batch(steps: Sequence[TextFunction], texts: list[str]) -> list[str]:
    """`apply_steps` for each text."""
    results = advance_batch(steps, texts)
    return list(map(plain, results)) if _any_protected(results) else results


def advance_batch(steps: Sequence[TextFunction], texts: list[str]) -> list[str]:
    """`advance` for each text. Runs of joinable steps see the batch as one long text."""
    if len(steps) > 1 and not any(all(map(_is_joinable, pair)) for pair in pairwise(steps)):
        # To join the texts for one step, and split them for the next, costs more than it saves.
        return _apply_to_distinct(steps, texts)
    for joinable, run in groupby(steps, key=_is_joinable):
        if not joinable:
            texts = _apply_to_distinct(list(run), texts)
        elif _any_protected(texts):
            texts = _apply_to_mixed(cast(list[Step], list(run)), texts)
        else:
            texts = _apply_joined(cast(list[Step], list(run)), texts)
    return texts


def _is_joinable(step: TextFunction) -> bool:
    return isinstance(step, Step) and step.joinable


def _any_protected(texts: list[str]) -> bool:
    return ProtectedText in set(map(type, texts))


def _apply_to_mixed(steps: list[Step], texts: list[str]) -> list[str]:
    """Joining would lose the spans, so only the texts without any are joined."""
    joined = iter(_apply_joined(steps, [own for own in texts if type(own) is not ProtectedText]))
    return [advance(steps, own) if type(own) is ProtectedText else next(joined) for own in texts]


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


def _apply_to_distinct(steps: Sequence[TextFunction], texts: list[str]) -> list[str]:
    distinct = results = list(dict.fromkeys(texts))
    for step in steps:
        results = [own.after(step) if type(own) is ProtectedText else step(own) for own in results]
    if len(distinct) == len(texts):
        return results
    return list(map(dict(zip(distinct, results, strict=True)).__getitem__, texts))
