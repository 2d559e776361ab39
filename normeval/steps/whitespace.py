"""Whitespace, as Python's `str.split` defines it."""

from normeval.steps.base import SEPARATOR, Step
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
        collapsed = self(joined)
        return collapsed.replace(" " + SEPARATOR, SEPARATOR).replace(SEPARATOR + " ", SEPARATOR)
