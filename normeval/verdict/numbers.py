"""Numbers, their units and dates in normalized English text, as a verdict compares them."""

import re
from functools import cache
from typing import NamedTuple

from normeval.steps.compiling import compiled
from normeval.steps.locales import has_digit, shipped_table

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(\d{3,4})"
# Any one part is enough to match; a day counts only beside a month.
_DATE = rf"""(?x) (?<![\w.,:/$€£-])
    (?: (?:{_DAY}[ ])? ({_MONTH}) (?(1)|(?:[ ]{_DAY}\b)?) (?:[ ]{_YEAR})? | {_YEAR} ) (?![\w.,:%])
"""
_QUANTITY = r"""(?x)
    ([<>≤≥]?) ((?<![\w%°])-)? ([$€£¥₹]?) ( \d++ (?:[.,:/]\d++)*+ )
    (?= ( % | °[ ]?[cf]\b | [ ][^\W\d]++ )? )
"""
_NUMBER_MARKS = r"""(?x)
    [$€£¥₹~≈<>≤≥] (?=-?\d) | (?<=\d) (?: (?:st|nd|rd|th)\b | [%°] ) | (?<=[\d%°]) - (?=[$€£]?\d)
"""
_SHORT_RANGE = r"\b(1\d|20)(\d\d)-(\d\d)\b(?!-)"
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# A lone i, v or x is more often a word or a letter.
_ROMAN = {"x" * (n // 10) + _ONES[n % 10]: str(n) for n in range(2, 30) if n not in (5, 10)}
# Within a sentence the `numbers` step leaves these words alone, as they have other senses.
_NUMERALS = _ROMAN | {"one": "1", "first": "1", "second": "2", "third": "3"}
_SAME_UNIT = {"bce": "bc", "ce": "ad", "≤": "<", "≥": ">"}


class Date(NamedTuple):
    """Parts that are not given are empty."""

    year: str
    month: str
    day: str


def _date(match: re.Match[str]) -> Date:
    return Date(match[4] or match[5] or "", match[2] or "", match[1] or match[3] or "")


def find_dates(text: str) -> set[Date]:
    dates = map(_date, compiled(_DATE).finditer(text)) if has_digit(text) else ()
    # On its own, "may" or "march" is as often a verb.
    return {date for date in dates if date.year or date.day}


def partial_dates(text: str) -> set[Date]:
    """The months or years of a text that gives no finer date, which could contradict them."""
    dates = find_dates(text)
    if any(date.day for date in dates):
        return set()
    return {date for date in dates if date.month} or dates


def coarsened(gold: str, predicted: set[Date]) -> str:
    """`gold` with each date cut down to the month or the year that the prediction stops at."""

    def coarsen(match: re.Match[str]) -> str:
        year, month, _ = _date(match)
        if not (year and month):
            return match[0]
        if Date(year, month, "") in predicted:
            return f"{month} {year}"
        return year if Date(year, "", "") in predicted else match[0]

    return compiled(_DATE).sub(coarsen, gold) if has_digit(gold) else gold


def _in_digits(text: str) -> str:
    """Numerals as digits, and 1939-45 as 1939-1945."""
    if "-" in text:
        text = compiled(_SHORT_RANGE).sub(r"\1\2-\1\3", text)
    words = text.split()
    return (
        text if _NUMERALS.keys().isdisjoint(words) else " ".join(map(_NUMERALS.get, words, words))
    )


def plain_numbers(text: str) -> str:
    """Each number as a word of bare digits. Signs stay."""
    text = _in_digits(text)
    return compiled(_NUMBER_MARKS).sub(" ", text) if has_digit(text) else text


def find_quantities(text: str, any_form: bool) -> dict[str, set[tuple[str, str]]]:
    """Each number with the (bound, unit) pairs that it comes with. Either may be empty."""
    quantities: dict[str, set[tuple[str, str]]] = {}
    text = _in_digits(text) if any_form else text
    for bound, sign, currency, digits, suffix in compiled(_QUANTITY).findall(text):
        unit = suffix.replace(" ", "")
        unit = currency or (unit if unit in _units() else "")
        marks = _SAME_UNIT.get(bound, bound), _SAME_UNIT.get(unit, unit)
        quantities.setdefault(sign + digits, set()).add(marks)
    return quantities


@cache
def _units() -> frozenset[str]:
    """The symbols that the `units` step writes, in either case, and eras."""
    table = shipped_table("units")
    symbols = {
        prefix + unit
        for unit, entry in (table["metric"] | table["other"]).items()
        for prefix in ("", *entry.get("prefixes", ""))
    }
    others = {"%", "bc", "bce", "ad", "ce"}
    return frozenset({*symbols, *map(str.casefold, symbols), *others} - {"a", "as", "in", "us"})
