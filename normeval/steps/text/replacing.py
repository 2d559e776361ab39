"""Characters, texts and words that a policy lists: replaced, or trimmed from the ends."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from normeval.base.components import FrozenTable
from normeval.base.errors import excerpt
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import StepError
from normeval.steps.registry import register_step
from normeval.steps.text.patterns import LONGEST_RESULT
from normeval.steps.text.whitespace import whitespace
from normeval.steps.text.words import whole_words

_Key = Annotated[str, Field(min_length=1)]
_Replacement = Annotated[str, Field(max_length=200)]
_Table = Annotated[dict[_Key, _Replacement], AfterValidator(FrozenTable)]


def _not_too_long(text: str, step: Step) -> str:
    """Replacements that feed each other could double a text for ever."""
    if len(text) > LONGEST_RESULT:
        raise StepError(
            f"step '{step.id}' grew a text past the limit of {LONGEST_RESULT:,} characters. "
            "Shorten its replacements."
        )
    return text


@register_step
class MapCharacters(Step):
    """Replace each listed character with its text, or with nothing. It is case-sensitive."""

    name = "map_characters"
    examples = (({"table": {"ä": "ae", "§": " section ", "®": ""}}, "Bär®§5"),)

    table: _Table = Field(
        min_length=1, description="`character: replacement`. No replacement is mapped again."
    )

    @field_validator("table")
    @classmethod
    def _has_single_characters(cls, table: dict[str, str]) -> dict[str, str]:
        for key in table:
            if len(key) > 1:
                raise ValueError(
                    f"{excerpt(key)} is {len(key)} characters, not one. Use replace_text for it"
                )
        return table

    def __call__(self, text: str) -> str:
        return _not_too_long(text.translate(self._translation), self)

    @cached_property
    def _translation(self) -> dict[int, str]:
        return {ord(key): value for key, value in self.table.items()}


@register_step
class ReplaceText(Step):
    """Replace each listed text, the longest first. It is case-sensitive.

    For names and their short forms, `aliases` also reads case, dots and hyphens.
    """

    name = "replace_text"
    examples = (
        ({"table": {"</s>": "", "->": "→"}}, "a->b</s>"),
        ({"table": {"one": "1"}, "whole": "words"}, "one stone, one-off"),
    )

    table: _Table = Field(
        default={},
        validate_default=True,
        description="`text: replacement`. No replacement is replaced again.",
    )
    in_turn: tuple[tuple[_Key, _Replacement], ...] = Field(
        default=(),
        description="In place of a table: `[text, replacement]` pairs, each applied to what the "
        "last one left, as a chain of Python's `replace` does.",
    )
    whole: Literal["words", "tokens"] | None = Field(
        default=None, description="Only between word boundaries, or only between whitespace."
    )

    @model_validator(mode="after")
    def _has_one_list(self) -> Self:
        if bool(self.table) == bool(self.in_turn) or (self.in_turn and self.whole):
            raise ValueError("give either a `table`, with or without `whole`, or `in_turn`")
        return self

    def __call__(self, text: str) -> str:
        if self.table:
            return _not_too_long(self._pattern.sub(lambda match: self.table[match[0]], text), self)
        for old, new in self.in_turn:
            text = _not_too_long(text.replace(old, new), self)
        return text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        if self.whole:
            return re.compile(whole_words(self.table, tokens=self.whole == "tokens"))
        return re.compile("|".join(map(re.escape, sorted(self.table, key=len, reverse=True))))


@register_step
class TrimCharacters(Step):
    """Remove any run of the given characters from the ends of the text."""

    name = "trim_characters"
    examples = (
        ({"characters": ".!?", "side": "end"}, ".5 m?!"),
        ({"characters": "\"'.", "whitespace": True}, ' "Oslo". '),
    )

    characters: str = Field(min_length=1, description="The characters, written together.")
    side: Literal["both", "start", "end"] = Field(default="both", description="Where to trim.")
    whitespace: bool = Field(default=False, description="Trim whitespace among them too.")

    def __call__(self, text: str) -> str:
        characters = self.characters + whitespace() if self.whitespace else self.characters
        if self.side != "end":
            text = text.lstrip(characters)
        return text if self.side == "start" else text.rstrip(characters)
