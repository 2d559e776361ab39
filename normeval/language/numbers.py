"""How digits are written: the `Notation` of each locale, and the one spelling of a number."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCY_SIGN
from normeval.language.numerals import scale_words

has_digit = re.compile(r"\d").search

# Spaces that may group thousands, or stand between a number and its unit.
SPACES = " \xa0\u2009\u202f"
BOUNDS = "<>≤≥"
PERCENT_WORD = (
    "(?:per[ -]?cent|pct|prozent|procent|pour[ ]?cent|por[ ]ciento|por[ ]cento|per[ ]cento)"
)
BASIS_POINTS = "(?:basis[ -]points?|bps|bp|bips)"
# Digits with the marks that stay between them in normalized text: 1.5, 3:45, 1/2.
DIGIT_GROUPS = r"\d++(?:[.,:/]\d++)*+"
# A decimal that goes on as it began, for a verbose pattern: 0.1666..., 0.2727… One digit must come
# three times, since "$4.99..." only trails off.
RECURRING = r"""(?= \d++ \. \d{3,30}+ (?:\.\.\.|…) (?!\d) )
    (?P<units>\d{1,9}) \. (?P<lead>\d*?) (?!0++\D) (?P<period>\d+?) (?=\d\d) (?P=period)++
    (?:\.\.\.|…)
"""
_SPACED_AMOUNT = rf"(?<!\d)(?<!\d[ ]){CURRENCY_SIGN}[ ]?\d{{1,3}}[ ]\d{{3}}(?![\d/])"
# With more zeros than this, a number is written with an exponent, so 1e999999999 stays short.
MOST_ZEROS = 20


@cache
def well_formed_number(decimal: str, group: str) -> re.Pattern[str]:
    """The whole part and the fraction, as two groups, given a locale's separators."""
    # A plain space may separate two numbers, except before a 0 or where commas cannot group.
    spaces = SPACES if decimal == "," else SPACES[1:]
    whole = (
        rf"0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}{spaces}]\d{{3}})+"
        rf"|(?=.* 0)[1-9]\d{{0,2}}(?: \d{{3}})+"
        + (r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else "")
    )
    mark = r"(?:,|(?<!\.\d{3})\.(?!\d{3}$))" if decimal == "," else re.escape(decimal)
    return re.compile(rf"({whole})?(?:{mark}(\d+))?")


def digits_at(text: str, start: int, end: int) -> str:
    """The digits there, for `Notation.split`. In `€12 500`, even a plain space groups thousands."""
    digits = text[start:end]
    if " " in digits and compiled(_SPACED_AMOUNT).search(text, max(start - 2, 0), end):
        return digits.replace(" ", "\xa0")
    return digits


def canonical_number(digits: str, exponent: int) -> str:
    """The one spelling of `digits` times ten to the `exponent`."""
    significant = digits.strip("0")
    if not significant:
        return "0"
    exponent += len(digits) - len(digits.rstrip("0"))
    point = len(significant) + exponent
    if exponent > MOST_ZEROS or point < -MOST_ZEROS:
        return f"{significant[0]}.{significant[1:]}".rstrip(".") + f"e{point - 1}"
    if exponent >= 0:
        return significant + "0" * exponent
    if point > 0:
        return f"{significant[:point]}.{significant[point:]}"
    return f"0.{'0' * -point}{significant}"


_SIGNED_DIGITS = rf"((?<![\w%°])-)?{CURRENCY_SIGN}?({DIGIT_GROUPS})"


def digit_groups(word: str) -> list[str]:
    """The numbers in a normalized word as they are spelt, with their signs: `-5` for `-$5`."""
    return [sign + digits for sign, digits in compiled(_SIGNED_DIGITS).findall(word)]


@dataclass(frozen=True, eq=False)
class Notation:
    """How a locale writes numbers. It keys many caches, so there is one object for each locale."""

    locale: str = "en"
    decimal: str = "."
    # The marks that group thousands.
    group: str = ","

    @cached_property
    def digits(self) -> str:
        """A pattern for digits with any marks between them. `split` says if they are one number."""
        marks = ".,'’" if "'" in self.group else ".,"
        spaced = rf"(?<!\d[ ])[1-9]\d{{0,2}}(?:[{SPACES}]\d{{3}}(?!\d))++"
        return rf"(?:{spaced}|\d++|(?=[.{self.decimal}]\d))(?:[{marks}]\d++)*+"

    @cached_property
    def scales(self) -> dict[str, int]:
        return scale_words(self.locale)

    def split(self, digits: str) -> tuple[str, str] | None:
        """The digits before and after the decimal mark, or None if the locale forbids the form."""
        parts = well_formed_number(self.decimal, self.group).fullmatch(digits)
        return ("".join(filter(str.isdigit, parts[1] or "")), parts[2] or "") if parts else None


ENGLISH = Notation()


@cache
def notation_of(locale: str) -> Notation:
    """The notation of a locale such as `pt_BR`. Any but `en` is looked up in Babel."""
    if locale == "en":
        return ENGLISH
    from babel.numbers import get_decimal_symbol, get_group_symbol

    group = get_group_symbol(locale)
    return Notation(locale, get_decimal_symbol(locale), "'’" if group in "'’" else group)


class Span(NamedTuple):
    """A place in a text."""

    start: int
    end: int

    def starts_in(self, places: Sequence["Span"]) -> bool:
        """Whether it starts in one of some places that are in order and apart."""
        index = bisect_right(places, self.start, key=lambda place: place.start) - 1
        return index >= 0 and self.start < places[index].end
