"""English months and eras, the calendar, and the grammar of dates."""

import re
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.numbers import Span, has_digit
from normeval.language.numerals import ORDINAL_SUFFIX
from normeval.language.words import word_set

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
MONTH = f"(?:{'|'.join(MONTHS)})"
SHORT_MONTH = f"(?:{'|'.join(month[:3] for month in MONTHS)})"
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
# From each spelling of an era to its usual one.
ERAS = {"bc": "bc", "bce": "bc", "ad": "ad", "ce": "ad"}

# Groups: iso, month and day for 2024-03-15; first, second and year for 03/04/2024.
NUMERIC_DATE = r"""(?x)
    (?<![\w./-]) (?:
        (?P<iso>[12]\d{3}) (?P<a>[-/.]) (?P<month>\d\d?) (?P=a) (?P<day>\d\d?)
        | (?P<first>\d\d?) (?P<b>\u200f?[-/.]|\.[ ]) (?P<second>\d\d?) (?P=b) (?P<year>[12]\d{3})
    ) (?!\w|[-/.]\d)
"""
_DAY = rf"(\d\d?){ORDINAL_SUFFIX}?"
_YEAR = r"(\d{3,4})"
# Groups: a day before the month, the month, a day after it, the month's year, and a year alone.
# Any one part is enough; a day counts only beside a month.
_DATE = rf"""(?ix) (?=[\dadfjmnos]) (?<![\w.,:/{CURRENCY_SIGNS}-])
    (?: (?:{_DAY}[ ])? ({MONTH}) (?(1)|(?:[ ]{_DAY}\b)?) (?:,?[ ]{_YEAR})? | {_YEAR} )
    (?![\w%]|[.,:]\d)
"""
# Groups: how many, of what, and in which direction.
_SHIFT = rf"""(?ix) (?: \b(\d++|an?|one|few|several|couple(?:[ ]of)?) [ ] )?
    \b( {"|".join(sorted(WEEKDAYS))} | day | week(?:end)? | fortnight | month | year
      | decade | night | morning | evening | spring | summer | autumn | winter ) s? [ ]
    ( before | prior[ ]to | preceding | earlier[ ]than | after | following | later[ ]than )
    [ ] (?:the[ ])? \Z
"""
_LONGEST_SHIFT = 40
# Every shift has one of these.
SHIFT_WORDS = word_set("before prior preceding earlier eve after following later")
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_date(day: int | None, month: int, year: int | None) -> bool:
    """Whether the calendar has such a day. A part that is not given may be any."""
    if not 1 <= month <= 12:
        return False
    if (day, month) == (29, 2) and year is not None:
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day is None or 1 <= day <= _DAYS_IN_MONTH[month - 1]


class Date(NamedTuple):
    """A date with an English month, or a year. Parts that are not given are empty."""

    year: str
    month: str
    day: str
    # For "the week before 9 June" it is "1 week before": the date meant is another.
    shift: str
    span: Span

    def includes(self, other: "Date") -> bool:
        """Whether `other` is this date, or a day or month within it."""
        pairs = zip(self[:3], other[:3], strict=True)
        return all(own in ("", theirs) for own, theirs in pairs)


def find_dates(text: str) -> list[Date]:
    dates = map(_date, compiled(_DATE).finditer(text)) if has_digit(text) else ()
    # On its own, "may" or "march" is as often a verb.
    return [date for date in dates if date.year or date.day]


def _date(found: re.Match[str]) -> Date:
    day_before, month, day_after, year, lone_year = found.groups("")
    shift = _shift(found.string[max(found.start() - _LONGEST_SHIFT, 0) : found.start()])
    return Date(
        year or lone_year, month.lower(), day_before or day_after, shift, Span(*found.span())
    )


def _shift(before: str) -> str:
    found = compiled(_SHIFT).search(before.lower().replace("eve of", "day before"))
    if not found:
        return ""
    count = "1" if found[1] in (None, "a", "an", "one") else found[1]
    direction = "after" if found[3] in ("after", "following", "later than") else "before"
    return f"{count if count.isdigit() else 'some'} {found[2]} {direction}"


def years_in(text: str) -> frozenset[str]:
    """The recent years that a text names, fiscal ones too: `2022` for "FY22"."""
    found = compiled(r"(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)|(?<=FY)\d\d\b").findall(text)
    return frozenset(f"20{year}"[-4:] for year in found)
