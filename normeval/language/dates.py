"""English months and eras, the calendar, and the grammar of dates."""

from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.numbers import ORDINAL_SUFFIX

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
MONTH = f"(?:{'|'.join(MONTHS)})"
SHORT_MONTH = f"(?:{'|'.join(month[:3] for month in MONTHS)})"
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
# A date in normalized English. Groups: a day before the month, the month, a day after it, the
# month's year, and a year alone. Any one part is enough; a day counts only beside a month.
NORMALIZED_DATE = rf"""(?x) (?<![\w.,:/{CURRENCY_SIGNS}-])
    (?: (?:{_DAY}[ ])? ({MONTH}) (?(1)|(?:[ ]{_DAY}\b)?) (?:[ ]{_YEAR})? | {_YEAR} ) (?![\w.,:%])
"""
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def is_date(day: int | None, month: int, year: int | None) -> bool:
    """Whether the calendar has such a day. A part that is not given may be any."""
    if not 1 <= month <= 12:
        return False
    if (day, month) == (29, 2) and year is not None:
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day is None or 1 <= day <= _DAYS_IN_MONTH[month - 1]
