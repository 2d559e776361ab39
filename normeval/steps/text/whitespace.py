"""Whitespace, as Python's `str.split` defines it."""

import re
from functools import cache

from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class CollapseWhitespace(Step):
    """Trim both ends and turn each run of whitespace into one space."""

    name = "collapse_whitespace"
    examples = (({}, "  New \t York "),)
    joins = True

    def __call__(self, text: str) -> str:
        return " ".join(text.split())

    def apply_joined(self, joined: str) -> str:
        # Splitting a long text into words costs more than finding the few spaces that must go.
        for space in whitespace().replace(" ", ""):
            joined = joined.replace(space, " ")
        return re.sub("   *", " ", joined).replace(" \0", "\0").replace("\0 ", "\0").strip(" ")


@register_step
class TrimWhitespace(Step):
    """Trim both ends, and leave the whitespace inside alone."""

    name = "trim_whitespace"
    examples = (({}, "  New \t York "),)

    def __call__(self, text: str) -> str:
        return text.strip()


@register_step
class RemoveWhitespace(Step):
    """Delete all whitespace. The text becomes one token, so F1 is no more than exact match."""

    name = "remove_whitespace"
    examples = (({}, "SW1A 1AA"),)
    joins = True

    def __call__(self, text: str) -> str:
        return "".join(text.split())


@cache
def whitespace() -> str:
    """Every character that is whitespace."""
    return "".join(filter(str.isspace, map(chr, range(0x3001))))
