"""The grammar of numbers in digits, as people write them and as steps rewrite them."""

import re
from functools import cache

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
