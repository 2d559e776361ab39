"""Punctuation and other classes of characters, deleted or turned into spaces."""

import string
import unicodedata
from collections.abc import Callable
from functools import cached_property
from operator import methodcaller
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from normeval.steps.base import SEPARATOR, Step
from normeval.steps.registry import register_step

_REPLACEMENT = "Deleting a character joins its neighbours; a space separates them."
_CATEGORY = "^(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cfson]?)$"


def _is_unicode_punctuation(character: str) -> bool:
    # This asks `unicodedata`, as MLQA's scorer does; `regex` may know a newer Unicode.
    return unicodedata.category(character).startswith("P")


PUNCTUATION_CLASSES: dict[str, Callable[[str], bool]] = {
    "ascii": lambda own: own in string.punctuation,
    "unicode": _is_unicode_punctuation,
    "both": lambda own: own in string.punctuation or _is_unicode_punctuation(own),
    "non_word": lambda own: not (own.isspace() or own.isalnum() or own == "_"),
    "non_alphanumeric": lambda own: not (own.isspace() or own.isalnum()),
    "non_ascii_alphanumeric": lambda own: not (own.isspace() or (own.isascii() and own.isalnum())),
}


@register_step
class RemovePunctuation(Step):
    """Remove punctuation. With no options, delete the 32 ASCII marks as SQuAD does."""

    name = "remove_punctuation"
    examples = (
        ({}, "U.S., 1.5 “km”"),
        ({"characters": "unicode", "replacement": "space"}, "cats,dogs—birds"),
        ({"characters": "non_word"}, "“snake_case” ©"),
        ({"only": ".,!?"}, "C++, 50%!"),
    )

    characters: Literal[
        "ascii", "unicode", "both", "non_word", "non_alphanumeric", "non_ascii_alphanumeric"
    ] = Field(
        default="ascii",
        description="`ascii` includes symbols such as $ and +; `unicode` is the P categories. The "
        "others are all but whitespace and: letters, digits and _; letters and digits; a-z, A-Z "
        "and 0-9. Those three remove combining marks, such as Hindi's vowels.",
    )
    replacement: Literal["delete", "space"] = Field(default="delete", description=_REPLACEMENT)
    keep: str = Field(default="", description="Characters to leave in place.")
    also: str = Field(default="", description="Characters to remove besides.")
    only: str = Field(default="", description="The characters to remove, in place of a class.")

    @model_validator(mode="after")
    def _has_one_list(self) -> Self:
        if self.only and (self.characters != "ascii" or self.also):
            raise ValueError("`only` lists all that is removed. Drop `characters` and `also`")
        return self

    def __call__(self, text: str) -> str:
        return self._remove(text)

    @property
    def joinable(self) -> bool:
        return not self.removes(SEPARATOR)

    def removes(self, character: str) -> bool:
        is_in_class = not self.only and PUNCTUATION_CLASSES[self.characters](character)
        return (is_in_class or character in self.only + self.also) and character not in self.keep

    @cached_property
    def _remove(self) -> Callable[[str], str]:
        if self.characters != "ascii" or not (self.only + self.also).isascii():
            return methodcaller("translate", _Removals(self.removes, self.replacement))
        spaced = self.replacement == "space"
        marks = bytes(byte for byte in range(128) if self.removes(chr(byte)))
        table = bytes.maketrans(marks, b" " * len(marks)) if spaced else None
        deleted = b"" if spaced else marks
        # Bytes translate far faster than text, and UTF-8 never reuses an ASCII byte.
        return lambda text: (
            text.encode("utf-8", "surrogatepass")
            .translate(table, deleted)
            .decode("utf-8", "surrogatepass")
        )


@register_step
class RemoveCharacters(Step):
    """Remove the characters of some Unicode categories, or all that are not ASCII.

    After NFD, removing `Mn` drops accents, but also the vowels of Hindi. `fold_accents` does not.
    """

    name = "remove_characters"
    examples = (({"categories": ["So", "Sc"]}, "Acme™ €5"), ({"non_ascii": True}, "Tromsø"))

    categories: tuple[Annotated[str, Field(pattern=_CATEGORY)], ...] = Field(
        default=(), description="Such as `Mn`, or `S` for all the symbols."
    )
    non_ascii: bool = Field(default=False, description="Remove all beyond ASCII.")
    replacement: Literal["delete", "space"] = Field(default="delete", description=_REPLACEMENT)

    @model_validator(mode="after")
    def _removes_something(self) -> Self:
        if not (self.categories or self.non_ascii):
            raise ValueError("nothing would be removed. Give `categories` or `non_ascii: true`")
        return self

    def __call__(self, text: str) -> str:
        return text.translate(self._removals)

    def removes(self, character: str) -> bool:
        is_listed = unicodedata.category(character).startswith(self.categories)
        return is_listed or (self.non_ascii and not character.isascii())

    @cached_property
    def _removals(self) -> "_Removals":
        return _Removals(self.removes, self.replacement)


class _Removals(dict[int, str]):
    """A translation table that fills itself, as listing every code point would take long."""

    def __init__(self, removes: Callable[[str], bool], replacement: str) -> None:
        self._removes, self._replacement = removes, " " if replacement == "space" else ""

    def __missing__(self, point: int) -> str:
        self[point] = self._replacement if self._removes(chr(point)) else chr(point)
        return self[point]
