"""Punctuation, deleted or turned into spaces."""

import string
import unicodedata
from collections.abc import Callable
from functools import cached_property
from operator import methodcaller
from typing import Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class RemovePunctuation(Step):
    """Remove punctuation. With no options, delete the 32 ASCII marks as SQuAD does."""

    name = "remove_punctuation"
    examples = (
        ({}, "U.S., 1.5 “km”"),
        ({"characters": "unicode", "replacement": "space"}, "cats,dogs—birds"),
    )
    joins = True

    characters: Literal["ascii", "unicode", "both"] = Field(
        default="ascii",
        description="`ascii` includes symbols such as $ and +; `unicode` is the P categories.",
    )
    replacement: Literal["delete", "space"] = Field(
        default="delete",
        description="Deleting a mark joins its neighbours; a space separates them.",
    )
    keep: str = Field(default="", description="Characters to leave in place.")

    def __call__(self, text: str) -> str:
        return self._remove(text)

    @cached_property
    def _remove(self) -> Callable[[str], str]:
        spaced = self.replacement == "space"
        if self.characters == "ascii":
            marks = bytes(ord(mark) for mark in string.punctuation if mark not in self.keep)
            table = bytes.maketrans(marks, b" " * len(marks)) if spaced else None
            deleted = b"" if spaced else marks
            # Bytes translate far faster than text, and UTF-8 never reuses an ASCII byte.
            return lambda text: (
                text.encode("utf-8", "surrogatepass")
                .translate(table, deleted)
                .decode("utf-8", "surrogatepass")
            )
        marks_too = string.punctuation if self.characters == "both" else ""
        return methodcaller("translate", _Marks(marks_too, self.keep, " " if spaced else ""))


class _Marks(dict[int, str]):
    """A translation table that fills itself, as listing every code point would take long.

    It asks `unicodedata`, as MLQA's scorer does; `regex` may know a newer Unicode.
    """

    def __init__(self, also: str, keep: str, replacement: str) -> None:
        self._also, self._keep, self._replacement = also, keep, replacement

    def __missing__(self, point: int) -> str:
        char = chr(point)
        is_mark = unicodedata.category(char).startswith("P") or char in self._also
        self[point] = self._replacement if is_mark and char not in self._keep else char
        return self[point]
