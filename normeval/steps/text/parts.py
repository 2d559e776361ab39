"""Answers in parts: sorted, or cut down to one."""

import re
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step

_Separators = tuple[Annotated[str, Field(min_length=1)], ...]


def _any_of(separators: _Separators) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(separators, key=len, reverse=True))))


@register_step
class SortItems(Step):
    """Sort the items of a list by code point, so that their order no longer counts.

    It cuts at every separator, even the comma of `1,000`, so it belongs after `numbers` and case.
    """

    name = "sort_items"
    examples = (({}, "oslo,bergen , bodø"), ({"separators": [], "join": " "}, "york new"))

    separators: _Separators = Field(
        default=(",",), description="What stands between items. With none, whitespace does."
    )
    join: str = Field(default=", ", description="What to put between the sorted items.")
    blanks: Literal["drop", "keep"] = Field(default="drop", description="Items that are empty.")
    repeats: Literal["keep", "drop"] = Field(default="keep", description="Items that recur.")

    def __call__(self, text: str) -> str:
        parts = self._separator.split(text) if self.separators else text.split()
        items = [item for item in map(str.strip, parts) if item or self.blanks == "keep"]
        return self.join.join(sorted(items if self.repeats == "keep" else set(items)))

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        return _any_of(self.separators)


@register_step
class KeepPart(Step):
    """Keep what precedes the first separator, or follows the last. By default, the first word.

    Among the steps for both sides it merges many answers. It is there to reproduce scorers.
    """

    name = "keep_part"
    examples = (
        ({}, "New York"),
        ({"separators": ["answer:"], "part": "last"}, "so, answer:42"),
    )

    separators: _Separators = Field(
        default=(), description="Where to cut. With none, the parts are words."
    )
    part: Literal["first", "last"] = Field(default="first", description="Which part to keep.")

    def __call__(self, text: str) -> str:
        parts = self._separator.split(text) if self.separators else text.split() or [""]
        return parts[0] if self.part == "first" else parts[-1]

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        return _any_of(self.separators)
