"""Numbers, their units and dates in normalized English text, as a verdict compares them."""

import re
from functools import cache
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.dates import ERAS, NORMALIZED_DATE
from normeval.language.numbers import ROMAN_NUMERALS, has_digit
from normeval.steps.locales import shipped_table

_SHORT_RANGE = r"\b(1\d|20)(\d\d)[-/](\d\d)\b(?![-/])"
# Within a sentence the `numbers` step leaves these words alone, as they have other senses.
NUMERALS = {numeral: str(value) for numeral, value in ROMAN_NUMERALS.items() if len(numeral) > 1}
NUMERALS |= {"one": "1", "first": "1", "second": "2", "third": "3", "once": "1", "twice": "2"}


class Date(NamedTuple):
    """Parts that are not given are empty."""

    year: str
    month: str
    day: str


def date_of(match: re.Match[str]) -> Date:
    return Date(match[4] or match[5] or "", match[2] or "", match[1] or match[3] or "")


def find_dates(text: str) -> set[Date]:
    dates = map(date_of, compiled(NORMALIZED_DATE).finditer(text)) if has_digit(text) else ()
    # On its own, "may" or "march" is as often a verb.
    return {date for date in dates if date.year or date.day}


def in_digits(text: str) -> str:
    """Numerals as digits, and 1939-45 as 1939-1945."""
    if "-" in text or "/" in text:
        text = compiled(_SHORT_RANGE).sub(r"\1\2-\1\3", text)
    words = text.split()
    return text if NUMERALS.keys().isdisjoint(words) else " ".join(map(NUMERALS.get, words, words))


@cache
def unit_symbols() -> frozenset[str]:
    """The symbols that the `units` step writes, in either case, and eras."""
    table = shipped_table("units")
    symbols = {
        prefix + unit
        for unit, entry in (table["metric"] | table["other"]).items()
        for prefix in ("", *entry.get("prefixes", ""))
    }
    return frozenset({*symbols, *map(str.casefold, symbols), "%", *ERAS} - {"a", "as", "in", "us"})
