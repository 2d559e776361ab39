"""How the DROP and Inspect scorers treat numbers. For your own policies, use `numbers`."""

import re
import string
from collections.abc import Iterator
from math import isfinite

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step

_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)


def as_float(text: str, finite_only: bool = False) -> float | None:
    """Both scorers call a number whatever Python's `float` accepts."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if isfinite(value) or not finite_only else None


@register_step
class SplitLikeDrop(Step):
    """Cut at spaces and hyphens, and delete ASCII punctuation outside numbers, as DROP does."""

    name = "split_like_drop"
    examples = (({}, "-3.5 well-known (3.5)"),)

    def __call__(self, text: str) -> str:
        return " ".join(
            piece.translate(_WITHOUT_PUNCTUATION) if as_float(piece) is None else piece
            for piece in text.replace("-", " ").split(" ")
        )


@register_step
class SplitLikeInspect(Step):
    """Cut at whitespace and hyphens, and delete ASCII punctuation, as Inspect does.

    Minus signs survive, and so do numbers that have punctuation only around them.
    """

    name = "split_like_inspect"
    examples = (({}, "-3.5 well-known (3.5)"),)

    def __call__(self, text: str) -> str:
        return " ".join(map(_without_punctuation, _pieces(text)))


@register_step
class NumbersAsFloats(Step):
    """Rewrite each number between spaces as Python prints a float, as DROP and Inspect do.

    Long integers lose digits, so different numbers can match.
    """

    name = "numbers_as_floats"
    examples = (({}, "5 1e3 3.50"),)

    finite_only: bool = Field(default=False, description="Leave `inf`, `nan` and `1e400` alone.")

    def __call__(self, text: str) -> str:
        return " ".join(
            piece if (value := as_float(piece, self.finite_only)) is None else repr(value)
            for piece in text.split(" ")
        )


def _pieces(text: str) -> Iterator[str]:
    for word in text.split():
        minus = re.match(r"[(\[{]*-(?=\.?\d)", word) if "-" in word else None
        start = minus.end() if minus else 0
        first, *rest = word[start:].split("-")
        yield word[:start] + first
        yield from rest


def _without_punctuation(piece: str) -> str:
    if as_float(piece, finite_only=True) is not None:
        return piece
    core = piece.strip(string.punctuation)
    if core == piece or as_float(core, finite_only=True) is None:
        return piece.translate(_WITHOUT_PUNCTUATION)
    opening = piece.removesuffix(piece.lstrip(string.punctuation))
    return "-" + core if opening.endswith("-") else core
