"""Amounts of money and basis points, after `numbers` has written their digits in one form."""

import re

from normeval.base.compiling import compiled
from normeval.language.currencies import (
    CURRENCIES,
    CURRENCY_BY_NAME,
    CURRENCY_BY_SIGN,
    CURRENCY_MARK,
    Currency,
)
from normeval.language.numbers import BASIS_POINTS, canonical_number
from normeval.language.numerals import MONEY_SCALES, SCALES
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import holds_digit
from normeval.steps.registry import register_step

_POWERS = SCALES["en"] | MONEY_SCALES
# In lower case the other codes are words: try, rub, cad.
_UNCASED_CODE = "(?:usd|eur|gbp|jpy|inr|cny|rmb|chf|aud|nzd|hkd|sgd|krw)"
_NAME = "|".join(map(re.escape, sorted(CURRENCY_BY_NAME, key=len, reverse=True)))
# Not the T of T-shirt, or the M of M&A.
_SCALE = rf"(?ai:{'|'.join(_POWERS)})(?![\w&'’]|[-.](?!{CURRENCY_MARK})[^\W\d])"
_DECIMAL = r"(?P<whole>\d++)(?:\.(?P<fraction>\d++))?+(?![.,:/^]\d)"
_AMOUNT = rf"""(?x) (?<![\w.,:/^]) (?: (?P<minus>(?<![\w%)])-)?
    (?: (?:US|U\.S\.|United[ ]States) [ ]? (?=-?\$) )?
    (?P<ahead> (?:{CURRENCY_MARK}|{_UNCASED_CODE}) [ ]? )? (?(minus)|(?P<late>-)?) )
    {_DECIMAL} (?: (?P<gap>[ ]?) (?P<scale>{_SCALE}) )?
    (?: [ ]? (?P<behind> {CURRENCY_MARK} | {_UNCASED_CODE} | (?ai:{_NAME}) ) (?!\w|[ ]?-?\$?\d)
        (?(scale) | (?: [ ] (?P<late_scale>{_SCALE}) )? ) )?
"""
_IN_RANGE = r"\d ?- ?$"


@register_step
class Money(Step):
    """Write each amount of money as its currency's sign and its full value.

    It reads currency codes and names, and scale letters beside a currency. A currency with no sign
    of its own follows as its code (`5 CAD`). With no currency, a letter is a scale only straight
    after a decimal (`1.2B`), so `3M` and `5 m` stay. It belongs after `numbers`.
    """

    name = "money"
    examples = (({}, "$5M, USD 4200, 250 GBP, C$1.2bn, 3M"),)

    def __call__(self, text: str) -> str:
        return compiled(_AMOUNT).sub(_rewrite_amount, text) if holds_digit(text) else text


def _rewrite_amount(match: re.Match[str]) -> str:
    marks = [mark.strip() for mark in match.group("ahead", "behind") if mark]
    if not _is_amount(match, marks):
        return match[0]
    currencies = _currencies(marks)
    if len(currencies) > 1:
        return match[0]
    minus = "-" if match["minus"] or match["late"] else ""
    scale = match["scale"] or match["late_scale"] or ""
    value = _scaled(match, _POWERS.get(scale.lower(), 0))
    return minus + (_with_currency(value, currencies.pop()) if currencies else value)


def _is_amount(match: re.Match[str], marks: list[str]) -> bool:
    """Whether the number is a whole amount, given the signs, codes and names beside it."""
    if not marks and not _is_scale_alone(match):
        return False
    if not match["ahead"] and _in_range(match):
        return False
    # "in 2022 USD millions"
    is_year = match["late_scale"] and len(marks) == 1 and re.fullmatch(r"20[0-3]\d", match["whole"])
    return not is_year


def _currencies(marks: list[str]) -> set[Currency]:
    # Many countries share $ and ¥, so these give way to a code: $5 CAD.
    specific = [mark for mark in marks if mark.lower() not in ("$", "¥", "dollar", "dollars")]
    return set(map(_currency, specific or marks))


def _with_currency(value: str, currency: Currency) -> str:
    has_own_sign = currency.signs and len(currency.signs[0]) == 1
    return currency.signs[0] + value if has_own_sign else f"{value} {currency.code}"


def _currency(mark: str) -> Currency:
    code = mark.upper()
    known = CURRENCY_BY_SIGN.get(mark) or CURRENCY_BY_SIGN.get(code) or CURRENCIES.get(code)
    return known or CURRENCY_BY_NAME[mark.lower()]


def _is_scale_alone(match: re.Match[str]) -> bool:
    """Whether the letters after a number are a scale even with no currency beside it."""
    scale = match["scale"] or ""
    if len(scale) == 1:
        return bool(match["fraction"]) and not match["gap"] and scale in "KkMBT"
    return scale == "MM" or scale.lower() not in ("", "mm", "mil", "mill", "cr")


def _in_range(match: re.Match[str]) -> bool:
    """The scale or unit of `5-7M` is that of both numbers."""
    return bool(compiled(_IN_RANGE).search(match.string, max(match.start() - 4, 0), match.start()))


def _scaled(match: re.Match[str], power: int) -> str:
    fraction = match["fraction"] or ""
    return canonical_number(match["whole"] + fraction, power - len(fraction))


_BASIS_POINTS = rf"(?<![\w.,:/^]){_DECIMAL}[ -]?(?i:{BASIS_POINTS})\b"


@register_step
class BasisPoints(Step):
    """Write basis points as the percentage that they are. It belongs after `numbers`."""

    name = "basis_points"
    examples = (({}, "25 bps, 150 basis points, 25-50bp"),)

    def __call__(self, text: str) -> str:
        return compiled(_BASIS_POINTS).sub(_as_percent, text) if holds_digit(text) else text


def _as_percent(match: re.Match[str]) -> str:
    return f"{_scaled(match, 0)} bps" if _in_range(match) else f"{_scaled(match, -2)}%"
