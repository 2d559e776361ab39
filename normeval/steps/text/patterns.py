"""Users' regular expressions."""

import re
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Literal, Self, TypedDict, cast

from pydantic import Field, ValidationInfo, field_validator, model_validator

from normeval.base.errors import excerpt
from normeval.base.limits import MAX_ANSWER_CHARACTERS, PATTERN_SECONDS
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import StepError
from normeval.steps.registry import register_step

if TYPE_CHECKING:
    import regex

# Room to put spaces around every character of the longest answer, but not to double for ever.
LONGEST_RESULT = 10 * MAX_ANSWER_CHARACTERS
_MOST_REPEATS = 100_000


class _TimeLimit(TypedDict, total=False):
    timeout: int


class PatternStep(Step):
    """A step driven by a user's pattern, which is checked on load and timed when it runs."""

    engine: Literal["regex", "re"] = Field(
        default="regex",
        description=f"`regex` is stopped after {PATTERN_SECONDS} seconds on one answer. `re` "
        "cannot be timed out; use it to reproduce a scorer, as `\\w` and `\\b` differ.",
    )
    pattern: str = Field(min_length=1, description="Write it in 'single quotes'.")

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str, info: ValidationInfo) -> str:
        if "\b" in pattern:
            raise ValueError("YAML read \\b as a backspace. Put the pattern in 'single quotes'")
        if _unrolled_size(pattern) > _MOST_REPEATS:
            raise ValueError(f"its counted repeats multiply past {_MOST_REPEATS:,}. Use + or *")
        try:
            _compile(info.data.get("engine", "regex"), pattern)
        except Exception as error:  # Both engines raise several unrelated types.
            raise ValueError(f"bad pattern {excerpt(pattern)}: {error}") from None
        return pattern

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("regex",) if self.engine == "regex" else ()

    @cached_property
    def compiled(self) -> "regex.Pattern[str]":
        return _compile(self.engine, self.pattern)

    @cached_property
    def time_limit(self) -> _TimeLimit:
        """Keyword arguments for any method of `compiled`."""
        return {"timeout": PATTERN_SECONDS} if self.engine == "regex" else {}

    def gave_up(self, text: str) -> StepError:
        """The error to raise in place of a TimeoutError or a MemoryError."""
        return StepError(
            f"step '{self.id}' passed the limit of {PATTERN_SECONDS} seconds, or ran out of "
            f"memory, on {excerpt(text)}. Simplify its pattern; nested repeats such as (a+)+ are "
            "the usual cause."
        )


@register_step
class RegexReplace(PatternStep):
    """Replace every match of a regular expression."""

    name = "regex_replace"
    examples = (
        ({"pattern": r"\s*\[\d+\]$"}, "Oslo [12]"),
        ({"pattern": r"[^\w\s]", "engine": "re"}, "“Oslo”"),
    )

    replacement: str = Field(default="", description="`\\1` and `\\g<name>` stand for groups.")

    @model_validator(mode="after")
    def _replacement_fits_pattern(self) -> Self:
        # `regex` looks at a replacement only when something matches, so give it a sure match.
        names = {number: name for name, number in self.compiled.groupindex.items()}
        groups = range(1, self.compiled.groups + 1)
        stand_in = "".join(f"(?P<{names[n]}>)" if n in names else "()" for n in groups)
        try:
            _compile(self.engine, stand_in).sub(self.replacement, "")
        except Exception as error:
            raise ValueError(f"bad replacement {excerpt(self.replacement)}: {error}") from None
        return self

    def __call__(self, text: str) -> str:
        try:
            result = self.compiled.sub(self.replacement, text, **self.time_limit)
        except (TimeoutError, MemoryError):
            raise self.gave_up(text) from None
        if len(result) > max(len(text), LONGEST_RESULT):
            raise StepError(
                f"step '{self.id}' grew {excerpt(text)} past the limit of "
                f"{LONGEST_RESULT:,} characters. Shorten its replacement."
            )
        return result

    @property
    def joinable(self) -> bool:
        # One character class sees no neighbours and cannot be slow.
        is_one_class = re.fullmatch(r"\[\^?+(?:[^\\\[\]]|\\.)+\]", self.pattern)
        return bool(is_one_class) and self.replacement in ("", " ")

    def apply_joined(self, joined: str) -> str:
        sparing_separators = _compile(self.engine, rf"{self.pattern}(?<!\x00)")
        return sparing_separators.sub(self.replacement, joined)


def _unrolled_size(pattern: str) -> int:
    """`regex` writes counted repeats out as it compiles. This supposes that all groups nest."""
    of_groups = re.findall(r"\)\{(\d{1,12})", pattern)
    of_atoms = re.findall(r"(?<!\))\{(\d{1,12})", pattern)
    return prod(max(1, int(count)) for count in of_groups) * max(map(int, ["1", *of_atoms]))


def _compile(engine: str, pattern: str) -> "regex.Pattern[str]":
    if engine == "re":
        # The two have the same methods, but for the `timeout` that only `regex` is given.
        return cast("regex.Pattern[str]", re.compile(pattern))
    import regex

    return regex.compile(pattern)
