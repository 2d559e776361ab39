"""Answers in a format of the user's own: on the first line, or where a pattern finds them."""

from collections import deque
from itertools import islice
from typing import Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step
from normeval.steps.text.patterns import PatternStep


@register_step
class ExtractFirstLine(Step):
    """Keep the first line that is not blank.

    It suits few-shot completions. Chat models often put the answer on a later line.
    """

    name = "extract_first_line"
    examples = (({}, "\nOslo\nIt lies on a fjord."),)

    def __call__(self, text: str) -> str:
        lines = text.strip().splitlines()
        return lines[0].rstrip() if len(lines) > 1 else text


@register_step
class ExtractPattern(PatternStep):
    """Keep what a regular expression finds: its first group that took part, or the whole match."""

    name = "extract_pattern"
    examples = (
        ({"pattern": r"####\s*(.+)"}, "3 + 4 = 7\n#### 7"),
        ({"pattern": r"\b[A-D]\b", "occurrence": "first"}, "B, because C is too late"),
    )

    occurrence: Literal["first", "last"] = Field(
        default="last", description="Which match to keep, if there are several."
    )
    least: int = Field(default=1, ge=1, le=1000, description="Fewer matches count as none.")
    otherwise: str | None = Field(
        default=None, description="The answer where there is no match. By default, the whole text."
    )

    @property
    def fallback(self) -> str | None:
        return self.otherwise

    def __call__(self, text: str) -> str:
        matches = self.compiled.finditer(text, **self.time_limit)
        try:
            found = list(islice(matches, self.least))
            last = deque(matches if self.occurrence == "last" else (), maxlen=1)
        except (TimeoutError, MemoryError):
            raise self.gave_up(text) from None
        if len(found) < self.least:
            return text if self.otherwise is None else self.otherwise
        match = found[0] if self.occurrence == "first" else (last or found)[-1]
        parts: tuple[str | None, ...] = (*match.groups(), match[0])
        return next(part for part in parts if part is not None)
