"""Dates."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import Field

from normeval.language.dates import NUMERIC_DATE, is_date
from normeval.language.numbers import has_digit
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import (
    Scanner,
    digit_starts,
    holds_digit,
    starts_of_shape,
    starts_with_any,
)
from normeval.steps.locales import LocaleName
from normeval.steps.registry import register_step
from normeval.steps.text.scripts import ascii_digits
from normeval.steps.values.date_formats import (
    any_of,
    month_key,
    month_names,
    month_spellings,
    own_formats,
)

_NUMERIC_DATES = Scanner(NUMERIC_DATE, starts_of_shape(rb"0(?<!00)0*+(?=\??[-.] ?00?\??[-.])"))
# A month that opens no word is written on to its day: 4July.
_digits_before_letters = starts_of_shape(rb"00?[aA?]")
_WRITTEN = r"""(?ix)
    (?<!\w) (?:
        (?<!\d[.,:/]) (?P<day>\d\d?) ORDINAL \.? (?:GAP (?:day\s+)? (?:of|de))?
          GAP? (?P<month>MONTH)
        | (?:^(?P<leading_year>\d{4}) GAP)? (?P<month_first>MONTH)
          (?: \.? GAP? (?:the\s+)? (?P<day_second>\d\d?) ORDINAL
              (?! \w | [.:/%]\d | ,\d{3}\b | \s?-\s?\d\d?(?!\d) | \s(?:bce?|ad|ce|b\.c|a\.d)\b ) )?
    ) (?: \.? (?:GAP (?:of|del?))? GAP (?P<year>\d{4}) (?!\w|[.,]\d) )?
"""


@register_step
class Dates(Step):
    """Write each date as day, month name and year, keeping its precision.

    The parts stay separate tokens, so `March 2024` earns partial F1 against `15 March 2024`.
    Impossible dates, two-digit years, decades and bare month names are left alone.
    """

    name = "dates"
    revision = 2
    examples = (
        ({}, "Mar. 15th, 2024; 2024-03-15; 03/04/2024"),
        ({"locale": "fr", "day_order": "dmy"}, "03/04/2024"),
        ({"locale": "zh"}, "1987年12月18日"),
    )

    locale: LocaleName = Field(
        default="en",
        description="Gives the month names, and the formats of dates that are written out.",
    )
    day_order: Literal["dmy", "mdy"] | None = Field(
        default=None,
        description="How to read `03/04/2024`. Without it, only dates with one reading change.",
    )

    def __call__(self, text: str) -> str:
        if text.isdigit() or not holds_digit(text):
            return text
        # The common grammar covers every English format.
        if self.locale.partition("_")[0] != "en":
            text = own_formats(self.locale).sub(self._rewrite_own, text)
        text = self._written.sub(self._rewrite_written, text)
        return _NUMERIC_DATES.sub(self._rewrite_numeric, text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("babel",)

    @cached_property
    def _months(self) -> dict[str, int]:
        return {month_key(name): number for name, number in month_spellings(self.locale).items()}

    @cached_property
    def _written(self) -> Scanner | re.Pattern[str]:
        spellings = [name for name in month_spellings(self.locale) if not has_digit(name)]
        is_ascii = all(map(str.isascii, spellings))
        names = f"(?{'a' * is_ascii}:{any_of(spellings)})"
        parts = {
            "MONTH": rf"(?!\d){names}(?![^\W\d])",
            "ORDINAL": r"(?:st|nd|rd|th|er|º)?",
            "GAP": r"(?:\s{0,3}[,،/-]\s{0,3}|\s{1,3})",
        }
        pattern = re.sub("|".join(parts), lambda name: parts[name[0]], _WRITTEN)
        if not is_ascii:
            return re.compile(pattern)
        months = starts_with_any(name[:3] for name in spellings)

        def starts(text: str) -> Iterable[int]:
            found = list(months(text))
            return sorted([*found, *digit_starts(text)]) if found else _digits_before_letters(text)

        return Scanner(pattern, starts)

    def _rewrite_own(self, match: re.Match[str]) -> str:
        fields = {name[0]: value for name, value in match.groupdict().items() if value}
        name = fields["M"]
        month = int(name) if name.isdecimal() else self._months.get(month_key(name), 0)
        if not (date := self._write(fields.get("d"), month, fields.get("y"))):
            return match[0]
        text, (start, end) = match.string, match.span()
        return " " * text[start - 1 : start].isalnum() + date + " " * text[end : end + 1].isalnum()

    def _rewrite_written(self, match: re.Match[str]) -> str:
        month = self._months.get(month_key(match["month"] or match["month_first"]))
        day, year = match["day"] or match["day_second"], match["year"] or match["leading_year"]
        if not (month and (day or year)) or (match["year"] and match["leading_year"]):
            return match[0]
        if match["leading_year"] and not day:
            return match[0]
        return self._write(day, month, year) or match[0]

    def _rewrite_numeric(self, match: re.Match[str]) -> str:
        if match["iso"]:
            return self._write(match["day"], int(match["month"]), match["iso"]) or match[0]
        first, second, year = match["first"], match["second"], match["year"]
        readings = {
            "dmy": self._write(first, int(second), year),
            "mdy": self._write(second, int(first), year),
        }
        possible = set(filter(None, readings.values()))
        if len(possible) == 1:
            return possible.pop()
        return readings.get(self.day_order or "") or match[0]

    def _write(self, day: str | None, month: int, year: str | None) -> str | None:
        """The canonical form, if there is such a date."""
        if not is_date(int(day) if day else None, month, int(year) if year else None):
            return None
        name = month_names(self.locale)[month]
        return " ".join(filter(None, [day and str(int(day)), name, ascii_digits(year or "")]))
