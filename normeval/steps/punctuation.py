"""Punctuation, deleted or turned into spaces."""

import string
from collections.abc import Callable
from functools import cached_property, partial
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
        default="delete", description="Deleting a mark joins its neighbours; a space parts them."
    )
    keep: str = Field(default="", description="Characters to leave in place.")

    def __call__(self, text: str) -> str:
        return self._remove(text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return () if self.characters == "ascii" else ("regex",)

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
        import regex

        extra = regex.escape(string.punctuation) if self.characters == "both" else ""
        kept = f"(?![{regex.escape(self.keep)}])" if self.keep else ""
        return partial(regex.compile(rf"{kept}[\p{{P}}{extra}]").sub, " " if spaced else "")
