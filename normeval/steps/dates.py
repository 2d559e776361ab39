"""Dates and times of day."""

import re
from functools import cached_property
from typing import Literal

from pydantic import Field

from normeval.lexicon.dates import NUMERIC_DATE, is_date
from normeval.lexicon.numbers import has_digit
from normeval.steps.base import Step
from normeval.steps.compiling import compiled
from normeval.steps.locales import LocaleName
from normeval.steps.number_words import HOURS
from normeval.steps.registry import register_step

_WRITTEN = r"""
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
    examples = (
        ({}, "Mar. 15th, 2024; 2024-03-15; 03/04/2024"),
        ({"locale": "fr", "day_order": "dmy"}, "03/04/2024"),
    )

    locale: LocaleName = Field(default="en", description="The language of month names.")
    day_order: Literal["dmy", "mdy"] | None = Field(
        default=None,
        description="How to read `03/04/2024`. Without it, only dates with one reading change.",
    )

    def __call__(self, text: str) -> str:
        if text.isdigit() or not has_digit(text):
            return text
        if not self._months.keys().isdisjoint(_letter_runs(text.lower())):
            text = self._written.sub(self._rewrite_written, text)
        return compiled(NUMERIC_DATE).sub(self._rewrite_numeric, text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("babel",)

    @cached_property
    def _names(self) -> dict[int, str]:
        from babel import Locale

        return dict(Locale.parse(self.locale).months["format"]["wide"])

    @cached_property
    def _months(self) -> dict[str, int]:
        from babel import Locale

        months = Locale.parse(self.locale).months
        spellings = {
            name.lower().rstrip(".").rpartition(" ")[2]: number
            for context in ("format", "stand-alone")
            for width in ("abbreviated", "wide")
            for number, name in months[context][width].items()
            if not has_digit(name)
        }
        return spellings | ({"sep": 9, "sept": 9} if self.locale.startswith("en") else {})

    @cached_property
    def _written(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self._months, key=len, reverse=True)))
        parts = {
            "MONTH": rf"(?:{names})(?![^\W\d])",
            "ORDINAL": r"(?:st|nd|rd|th|er|º)?",
            "GAP": r"(?:\s{0,3}[,/-]\s{0,3}|\s{1,3})",
        }
        pattern = re.sub("|".join(parts), lambda name: parts[name[0]], _WRITTEN)
        return re.compile(pattern, re.X | re.I)

    def _rewrite_written(self, match: re.Match[str]) -> str:
        month = self._months.get((match["month"] or match["month_first"]).lower())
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
        return " ".join(filter(None, [day and str(int(day)), self._names[month], year]))


# Anything but digits, spaces and ASCII marks, since `\w` omits the vowel signs of Indic scripts.
_letter_runs = re.compile(r"[^\s\d!-@\[-`{-~]+").findall


_TIME = rf"""(?ix)
    (?<![\w$€£]) (?<!\d[.,:]) (?:
        (?P<hour>\d\d?|(?a:{"|".join(HOURS)})(?=\s))
        (?: [:.](?P<minute>[0-5]\d) (?::(?P<second>[0-5]\d))? )? (?:\so['’]clock)?
        \s? (?-i:(?!pM)) (?P<half>[ap]) (?:\.\s?m\b\.?|m\b(?!\si\b))
        | (?P<clock>[01]\d|2[0-3]) : (?P<rest>[0-5]\d (?::(?!00)[0-5]\d)?) (?::00)? (?![.:]?\d)
        | (?: 12(?::00)?\s | ^(?=\w+\.?$) ) (?a:(?P<noon>noon|midday)|midnight)\b
    )
"""


@register_step
class Times(Step):
    """Write each time of day on the 24-hour clock, without a leading zero.

    A time without `am` or `pm` is taken as written: `3:00` is not `3 pm`.
    """

    name = "times"
    examples = (({}, "3pm, 3:05 p.m., 12 AM, 09:30"),)

    def __call__(self, text: str) -> str:
        return compiled(_TIME).sub(_rewrite_time, text) if _may_be_time(text.lower()) else text


_may_be_time = re.compile(
    r"[:mn](?:(?<=\d:)|(?<=[\d\s][ap]m)\b|(?<=\.m)|(?<=\.\sm)|(?<=n)oon|(?<=m)id[nd])"
).search


def _rewrite_time(match: re.Match[str]) -> str:
    if match["clock"]:
        return f"{int(match['clock'])}:{match['rest']}"
    if not match["hour"]:
        return "12:00" if match["noon"] else "0:00"
    written = match["hour"].lower()
    hour = HOURS.get(written) or int(written)
    if not 1 <= hour <= 12:
        return match[0]
    hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    seconds = "" if match["second"] in (None, "00") else f":{match['second']}"
    return f"{hour}:{match['minute'] or '00'}{seconds}"
