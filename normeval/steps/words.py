"""Whole words from a list, with the word boundaries of the standard `re` module."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step

Word = Annotated[str, Field(pattern=r"^[^\s\x00](?:[^\x00]*[^\s\x00])?$")]


def whole_words(words: Iterable[str]) -> str:
    """A pattern for any of `words`, longest first, with no word character on either side."""
    # The look-behind follows the first letter so that `re` can skip ahead to likely starts.
    branches = (
        rf"{re.escape(word[0])}(?<!\w(?s:.)){re.escape(word[1:])}"
        for word in sorted(set(words), key=lambda word: (-len(word), word))
    )
    return rf"(?:{'|'.join(branches)})(?!\w)"


@register_step
class RemoveArticles(Step):
    """Replace `a`, `an` and `the` with a space, as SQuAD does. It is case-sensitive."""

    name = "remove_articles"
    examples = (({}, "the cathedral of a city"),)
    joins = True

    def __call__(self, text: str) -> str:
        return self._pattern.sub(" ", text)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(whole_words(["a", "an", "the"]))


@register_step
class RemoveWords(Step):
    """Replace each listed word or phrase with a space. It is case-sensitive."""

    name = "remove_words"
    examples = (
        ({"words": ["inc", "ltd"]}, "acme inc incorporated"),
        ({"words": ["A"], "where": "leading"}, "A Vitamin A"),
    )

    words: tuple[Word, ...] = Field(min_length=1, description="The words to remove.")
    where: Literal["anywhere", "leading"] = Field(
        default="anywhere",
        description="`leading` removes only a first word that more words follow.",
    )

    def __call__(self, text: str) -> str:
        return self._pattern.sub(" ", text)

    @property
    def joinable(self) -> bool:
        return self.where == "anywhere"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = whole_words(self.words)
        return re.compile(words if self.where == "anywhere" else rf"\A\s*+{words}(?=\s++\S)")
