"""An amount in round brackets, which may be a negative or an aside."""

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCY_MARK, CURRENCY_SIGN
from normeval.language.numbers import BASIS_POINTS, PERCENT_WORD
from normeval.language.numerals import MONEY_SCALES, SCALES

_SCALE = "|".join(sorted({word for words in SCALES.values() for word in words}))
# What makes an amount of the number before it.
_MEASURE = rf"""(?: [ ]? (?: % | {CURRENCY_SIGN} (?![ ]?[\d(]) | {CURRENCY_MARK}\b (?![ ]?[\d(])
                         | (?i: {_SCALE} | {PERCENT_WORD} | {BASIS_POINTS} | dollars? | euros? )\b )
                 | (?i: {"|".join(MONEY_SCALES)} )\b )"""
BRACKETED_AMOUNT = rf"""(?x)
    \( [ ]? (?P<currency>{CURRENCY_MARK}[ ]?)? (?P<number> \.?\d++ (?:[.,'’]\d++|[ ]\d{{3}}\b)*+ )
    (?P<inside>{_MEASURE}{{0,2}}) [ ]? \) (?P<outside>(?={_MEASURE}))?
"""


def is_bracketed_amount(text: str) -> bool:
    """Whether all of `text` is like `($5)`, `(5%)` or `(2,100)`, whose brackets may count.

    They may make a negative or a pair, or only an aside.
    """
    if "(" not in text[:3]:
        return False
    match = compiled("(?i)" + BRACKETED_AMOUNT).fullmatch(text.strip(" ."))
    return bool(match and (match["currency"] or match["inside"] or _is_grouped(match["number"])))


def _is_grouped(number: str) -> bool:
    return bool(compiled(r"[1-9]\d{0,2}(?:,\d{3})++(?:\.\d++)?").fullmatch(number))
