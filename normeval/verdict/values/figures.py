"""Numbers as they are written, with the sign, scale, unit and precision that steps would lose."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCIES, CURRENCY_BY_NAME, CURRENCY_BY_SIGN
from normeval.language.dates import MONTH, SHORT_MONTH
from normeval.language.numbers import MONEY_SCALES, PERCENT_WORD, SCALES
from normeval.language.words import VERSIONED_NOUNS, word_set
from normeval.verdict.normalized_numbers import unit_symbols

PERCENT = "%"
_CURRENCY_CODES = {code.casefold(): code for code in CURRENCIES}
_CURRENCY_CODES |= {
    spelling.casefold(): currency.code
    for spelling, currency in (CURRENCY_BY_SIGN | CURRENCY_BY_NAME).items()
}
_SCALES = SCALES["en"] | {word: power for word, power in MONEY_SCALES.items() if len(word) > 2}


def _any_of(spellings: Iterable[str]) -> str:
    ordered = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return "|".join(map(re.escape, ordered))


_CODE = f"(?-i:{_any_of(CURRENCIES)})"
# Thousands may be grouped in the Indian way too. Longer runs of digits are no amounts.
_NUMBER = r"""(?x) (?=[\d.])
    (?: (?<![\d.]) (?: \d{1,3}(?:,\d{3}){1,9}(?!\d) | \d\d?(?:,\d\d){1,6},\d{3} | \d{1,30}+ )
        (?:\.\d{1,30}+)?
      | (?<![\w.]) \.\d{1,30}+ ) (?!\d)
"""
# What may come before the digits, read from the few characters there.
_PREFIX = rf"""(?ix)
    (?P<outer>\()? (?P<minus>(?<![\w%)])[-−–]|\b(?:minus|negative)[ ])?
    (?: (?P<currency>(?<![a-z])(?:{_CODE}[ ]?\$?|{_any_of(CURRENCY_BY_SIGN)})) [ ]? )?
    (?P<inner>\()? (?(currency)(?P<late_minus>[-−–])?) \Z
"""
_SUFFIX = rf"""(?ix)
    (?:e(?P<exponent>[-+]?\d\d?)\b)? (?P<closed>\))?
    (?: [ -]?(?P<scale>{_any_of(_SCALES)})\b
      | (?P<gap>[ ])?(?P<letter>{_any_of(MONEY_SCALES)})\b(?![-/]\w) )?
    (?: [ ]?(?P<percent>%|percentage[ ]points?\b|{PERCENT_WORD}\b)
      | [ ]?(?P<points>bps?|basis[ ]points?)\b | [ ]?(?P<cents>cents?\b|¢)
      | [ ]?(?P<name>{_CODE}\b|(?:{_any_of(CURRENCY_BY_NAME)})\b|[€£](?![ ]?\d))
      | (?P<times>x\b) )?
    (?P<closed_late>\))?
"""
# A number after one of these names something: page 58, Note 12, March 31.
_NAMING = VERSIONED_NOUNS - {"x", "figure"} | word_set(
    "page pages note item step form line part tier"
)
_MONTH = rf"(?i:{MONTH}|{SHORT_MONTH}\.?)"
_MARGIN = 24


class WrittenNumber(NamedTuple):
    """`value` is in full: 5000000 for "$5 million", and 41.2 for "41.2%"."""

    value: Decimal
    # The value of its last written place, and of the last that is not a zero after the point.
    step: Decimal
    unpadded_step: Decimal
    # The power of ten of its scale word, or 0.
    scale: int
    # A currency code, "%", or "".
    unit: str
    start: int
    end: int
    # Four bare digits that could be a year.
    is_year: bool
    # Part of a name, a date or a numbered list, and so no amount.
    is_label: bool


def rounds_to(value: Decimal, target: Decimal, step: Decimal) -> bool:
    """Whether `value` gives `target` at `step`. A half rounds away from zero."""
    return value * target > 0 and -step <= 2 * (abs(value) - abs(target)) < step


def find_figures(text: str) -> list[WrittenNumber]:
    return [_figure(text, found) for found in compiled(_NUMBER).finditer(text)]


def _figure(text: str, number: re.Match[str]) -> WrittenNumber:
    before = compiled(_PREFIX).search(text, max(number.start() - 16, 0), number.start())
    after = compiled(_SUFFIX).match(text, number.end())
    assert before and after  # Both patterns can match nothing.
    currency = _currency(before, after)
    scale = _scale(number[0], after, currency)
    unit = _unit(after, currency)
    is_amount = bool(unit or scale)
    has_stray_letter = after["letter"] and not scale
    end = number.end() if has_stray_letter else after.end()
    # Brackets mean a loss only around an amount.
    is_negative = _has_minus(before) or (is_amount and _is_bracketed(before, after, end))
    sign = "-" if is_negative else ""
    digits = number[0].replace(",", "")
    fraction = digits.partition(".")[2]
    power = scale + _exponent(after)
    is_quantity = is_amount or after["times"] or after["exponent"]
    return WrittenNumber(
        value=Decimal(f"{sign}{digits}e{power}") + 0,
        step=Decimal(f"1e{power - len(fraction)}"),
        unpadded_step=Decimal(f"1e{power - len(fraction.rstrip('0'))}"),
        scale=scale,
        unit=unit,
        start=before.start(),
        end=end,
        is_year=not is_amount and _could_be_year(sign + number[0]),
        is_label=not is_quantity and _is_label(text, number),
    )


def _currency(before: re.Match[str], after: re.Match[str]) -> str:
    spelling = (before["currency"] or after["name"] or "").casefold()
    return _CURRENCY_CODES.get(spelling) or _CURRENCY_CODES.get(spelling.rstrip("$ "), "")


def _scale(digits: str, after: re.Match[str], currency: str) -> int:
    """A letter is a scale only in "$5m" or "1.5m". In "5m" it may be a unit."""
    if not after["letter"]:
        return _SCALES.get((after["scale"] or "").casefold(), 0)
    is_attached_to_amount = not after["gap"] and not digits.isdigit()
    return MONEY_SCALES[after["letter"].casefold()] if currency or is_attached_to_amount else 0


def _unit(after: re.Match[str], currency: str) -> str:
    if after["percent"] or after["points"]:
        return PERCENT
    if after["cents"]:
        return currency or "USD"
    return currency


def _exponent(after: re.Match[str]) -> int:
    written = int(after["exponent"] or 0)
    is_in_hundredths = after["points"] or after["cents"]
    return written - 2 if is_in_hundredths else written


def _has_minus(before: re.Match[str]) -> bool:
    return bool(before["minus"] or before["late_minus"])


def _is_bracketed(before: re.Match[str], after: re.Match[str], end: int) -> bool:
    """Whether the number is in brackets that are not those of an aside: "sales ($5m) rose"."""
    is_opened = before["inner"] or before["outer"]
    is_closed = after["closed"] or after["closed_late"]
    if not (is_opened and is_closed):
        return False
    text, start = before.string, before.start()
    encloses_all = text[start] == "(" and text[end - 1] == ")"
    return not (encloses_all and _follows_words(text, start))


def _could_be_year(written: str) -> bool:
    return len(written) == 4 and written.isdigit() and 1000 <= int(written) <= 2100


def _follows_words(text: str, start: int) -> bool:
    """Whether a bracket opens an aside, and is not itself what a statement gives."""
    before = text[max(start - _MARGIN, 0) : start]
    gives = r"(?i)(?:\A|[:=|\n+*/-]|\b(?:is|was|were|are|of|at|to|approximately|about))\s*\Z"
    return not compiled(gives).search(before)


def _is_label(text: str, number: re.Match[str]) -> bool:
    before = text[max(number.start() - _MARGIN, 0) : number.start()]
    after = text[number.end() : number.end() + _MARGIN]
    letters = compiled(r"[a-z]{2,}").match(after)
    if letters and letters[0].removesuffix("s") in unit_symbols():
        return before[-1:].isalpha()
    if before[-1:].isalpha() or compiled(r"[^\W\d]|\.\d|-[A-Za-z]|:\d\d").match(after):
        return True
    if compiled(r"[A-Za-z]-\Z|\bFY ?'?\Z|\d:\Z").search(before):
        return True
    if before.casefold().rstrip().rpartition(" ")[2] in _NAMING:
        return True
    is_small = number[0].isdigit() and len(number[0]) <= 2
    return is_small and (_numbers_a_line(before, after) or _is_day(before, after))


def _numbers_a_line(before: str, after: str) -> bool:
    opens_line = compiled(r"(?:\A|\n)[ *(]*\Z").search(before)
    return bool(opens_line and compiled(r"[.)] +\S").match(after))


def _is_day(before: str, after: str) -> bool:
    follows_month = compiled(rf"\b{_MONTH} \Z").search(before)
    return bool(follows_month or compiled(rf" {_MONTH}\b").match(after))
