"""Each number of a text, with its sign, scale, currency and place. No value becomes a float."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.currencies import (
    CURRENCIES,
    CURRENCY_BY_NAME,
    CURRENCY_BY_SIGN,
    OTHER_CODES,
    OTHER_SIGNS,
    SHARED_NAMES,
)
from normeval.language.numbers import (
    BASIS_POINTS,
    ENGLISH,
    PERCENT_WORD,
    RECURRING,
    SPACES,
    Notation,
    Span,
    digits_at,
)
from normeval.language.numerals import MONEY_SCALES, SCALES
from normeval.language.words import any_of

PERCENT = "%"


class Number(NamedTuple):
    """A number as it is written. `start` and `end` take in its sign, currency and scale."""

    # In full: 5000000 for "$5 million", and 41.2 for "41.2%".
    value: Fraction
    start: int
    end: int
    digits: Span
    # The digits after the decimal mark, and the power of ten that multiplies all of its digits.
    decimals: str
    power: int
    # The power of ten of its scale word, or 0.
    scale: int
    # A currency's code or shared name, "%", or "".
    unit: str
    # The 4 of "1 3/4" and the 3 of "0.333...", or 0 if it is written as no fraction.
    denominator: int
    # Whether nothing but a sign goes with the digits.
    is_bare: bool

    @property
    def step(self) -> Fraction:
        """The value of its last written place. A fraction is exact, and has none."""
        return self._place(len(self.decimals))

    @property
    def unpadded_step(self) -> Fraction:
        """The same, without any zeros at the end of its decimals."""
        return self._place(len(self.decimals.rstrip("0")))

    def may_be_rounded_at(self, step: Fraction) -> bool:
        """A fraction may not, unless it is written out beyond that place: 0.333... for 0.33."""
        last_place = _times_ten_to(1, self.power - len(self.decimals))
        return not self.denominator or (bool(self.decimals) and last_place < step)

    def _place(self, decimals: int) -> Fraction:
        return _times_ten_to(0 if self.denominator else 1, self.power - decimals)


def _times_ten_to(count: int, power: int, denominator: int = 1) -> Fraction:
    return Fraction(count * 10 ** max(power, 0), denominator * 10 ** max(-power, 0))


# Longer runs of digits are no amounts.
_MOST_DIGITS = 60
_EXPONENT = r"(?:[eE]|[ ]?[x×][ ]?10\^) (?P<exponent>[-+]?\d\d?)\b"
_VULGAR = "¼½¾⅐-⅞"
# Groups: the whole part, and the two terms after a slash or in LaTeX, or one character for both.
# Neither 3/4/2020 nor 2019/20 is a fraction, and a recurring decimal is one.
_FRACTION = rf"""(?<![\d.,/^_]) {RECURRING} | (?<![\d.,/^_])
    (?: (?P<whole>\d{{1,3}}) (?:[ ]|(?=[\\{_VULGAR}])) )?
    (?: (?!(?:1\d|20)\d\d/) (?P<over>0|[1-9]\d{{0,8}})
        [/⁄] (?P<under>[1-9]\d{{0,8}}) (?![/^]|[.,]?\d)
      | \\[dt]?frac \{{ (?P<top>\d{{1,9}}) \}}\{{ (?P<bottom>[1-9]\d{{0,8}}) \}}
      | (?P<vulgar>[{_VULGAR}]) )
"""
_CODES = {code.casefold(): code for code in (*CURRENCIES, *OTHER_CODES, *OTHER_SIGNS)}
_CODES |= {
    spelling.casefold(): currency.code
    for spelling, currency in (CURRENCY_BY_SIGN | CURRENCY_BY_NAME).items()
}
_SHARED = {name + plural: name for name in SHARED_NAMES for plural in ("", "s")}


_CODE = f"(?-i:{any_of([*CURRENCIES, *OTHER_CODES])})"
_SIGNS = any_of([*CURRENCY_BY_SIGN, *OTHER_SIGNS])
# What may come before the digits, read from the few characters there.
_PREFIX = rf"""(?ix) (?= [^ ]*+ \Z | (?:minus|negative|(?-i:[^ a-z]|Rs))[^ ]*+ [ ][^ ]*+ \Z )
    (?P<outer>\()?
    (?P<minus> (?:(?<![\w%)°-])(?<![12]\d{{3}}[ ])|(?<=utc|gmt)) [-−–] | \b(?:minus|negative)[ ])?
    (?: (?P<currency>(?<![a-z])(?:{_CODE}[ ]?\$?|{_SIGNS})) [{SPACES}]? )?
    (?P<inner>\()? (?(currency)(?P<late_minus>[-−–])?) \Z
"""
_LONGEST_PREFIX = 16
# After these words a bracket holds what a statement gives. After others it opens an aside.
_GIVES = r"(?i)(?:\A|[:=|\n+*/-]|\b(?:is|was|were|are|of|at|to|approximately|about))\s*\Z"


@cache
def _scale_words(notation: Notation) -> dict[str, int]:
    spelt_out = {word: power for word, power in MONEY_SCALES.items() if len(word) > 2}
    return SCALES["en"] | spelt_out | notation.scales


@cache
def _suffix(notation: Notation) -> re.Pattern[str]:
    names = any_of([*CURRENCY_BY_NAME, *_SHARED])
    return re.compile(rf"""(?ix)
        (?:{_EXPONENT})? (?P<closed>\))?
        (?: [-{SPACES}]?(?P<scale>{any_of(_scale_words(notation))})\b
          | (?P<gap>[ ])?(?P<letter>{any_of(MONEY_SCALES)})\b(?![-/]\w) )?
        (?: [{SPACES}]? (?: (?P<percent>\\?%|percentage[ ]points?\b|{PERCENT_WORD}\b)
                          | (?P<points>{BASIS_POINTS})\b | (?P<cents>cents?\b|¢)
                          | (?!won[ ]\w)
                            (?P<name>(?:{_CODE}|{names})\b|(?:(?!\$){_SIGNS})(?![ ]?\d|\w)) )
          | (?P<times>x\b) )?
        (?P<closed_late>\))?
    """)


def find_numbers(text: str, notation: Notation = ENGLISH) -> list[Number]:
    numbers = (read_number(text, digits, notation) for digits in find_digits(text, notation))
    return [number for number in numbers if number]


def find_digits(text: str, notation: Notation = ENGLISH) -> list[Span]:
    """The place of each number's digits, for callers that go on to read only a few."""
    found: list[Span] = []
    for run in _digit_runs(notation).finditer(text):
        if not (run["fraction"] or run["digits"]):
            continue
        if run["fraction"] or _parts(digits_at(text, *run.span("digits")), notation):
            found.append(Span(*run.span("fraction" if run["fraction"] else "digits")))
        else:
            found += _listed(run, notation)
    return found


@cache
def _digit_runs(notation: Notation) -> re.Pattern[str]:
    """Each match takes the prose before a number too, which is faster than searching past it."""
    return re.compile(rf"""(?x) (?: [^\d.,\\{_VULGAR}]++ | [.,](?!\d) )*+
        (?: (?P<fraction>{_FRACTION})
          | (?:(?=\d)|(?<![\w.,)])) (?P<digits>{notation.digits}) (?:{_EXPONENT})?
          | . | \Z )
    """)


def _listed(run: re.Match[str], notation: Notation) -> Iterator[Span]:
    """Digits that are not one number may be several: 4,6,14 or 12 500."""
    for item in compiled(r"[\d.]+").finditer(run.string, *run.span("digits")):
        if _parts(item[0], notation):
            yield Span(*item.span())


def _parts(digits: str, notation: Notation) -> tuple[str, str] | None:
    """As `Notation.split`, but zeros may lead."""
    return (digits, "") if digits.isdigit() else notation.split(digits.removeprefix("0"))


def read_number(text: str, digits: Span, notation: Notation = ENGLISH) -> Number | None:
    """The number at a place that `find_digits` gave, unless it is too long to be an amount."""
    written = digits_at(text, *digits)
    if len(written) > _MOST_DIGITS:
        return None
    before = compiled(_PREFIX).search(text, max(digits.start - _LONGEST_PREFIX, 0), digits.start)
    after = _suffix(notation).match(text, digits.end)
    assert before and after  # Both patterns can match nothing.
    currency = _currency(before, after)
    scale = _scale(written, after, currency, notation)
    unit = _unit(after, currency)
    end = digits.end if after["letter"] and not scale else after.end()
    # Brackets mean a loss only around an amount.
    is_loss = bool(unit or scale) and _is_bracketed(before, after, end)
    sign = -1 if before["minus"] or before["late_minus"] or is_loss else 1
    power = scale + _exponent(after)
    count, decimals, denominator = _size(written, notation)
    return Number(
        value=_times_ten_to(sign * count, power - len(decimals), denominator or 1),
        start=before.start(),
        end=end,
        digits=digits,
        decimals=decimals,
        power=power,
        scale=scale,
        unit=unit,
        denominator=denominator,
        is_bare=not (unit or scale or after["times"] or after["exponent"]),
    )


def _size(written: str, notation: Notation) -> tuple[int, str, int]:
    """Some digits as a count of their last place or of their fraction, with its denominator."""
    fraction = None if written.isdecimal() else compiled(f"(?x){_FRACTION}").fullmatch(written)
    if not fraction:
        whole, decimals = _parts(written, notation) or ("0", "")
        return int(whole + decimals), decimals, 0
    if fraction["period"]:
        value, decimals = _recurring_value(fraction), written.rstrip(".…").partition(".")[2]
        return value.numerator * 10 ** len(decimals), decimals, value.denominator
    if fraction["vulgar"]:
        over, under = unicodedata.normalize("NFKC", fraction["vulgar"]).split("⁄")
    else:
        over, under = fraction["over"] or fraction["top"], fraction["under"] or fraction["bottom"]
    return int(fraction["whole"] or 0) * int(under) + int(over), "", int(under)


def _recurring_value(found: re.Match[str]) -> Fraction:
    units, lead, period = found.group("units", "lead", "period")
    tail = Fraction(int(period), 10 ** len(period) - 1)
    return (int(units + lead) + tail) * _times_ten_to(1, -len(lead))


def _currency(before: re.Match[str], after: re.Match[str]) -> str:
    # Many countries share $ and ¥, so these give way to what follows: $5 CAD.
    ahead = before["currency"]
    is_shared = ahead in (None, "$", "¥") and after["name"]
    spelling = (after["name"] if is_shared else ahead or "").casefold()
    known = _CODES.get(spelling) or _SHARED.get(spelling)
    return known or _CODES.get(spelling.rstrip("$ "), "")


def _scale(digits: str, after: re.Match[str], currency: str, notation: Notation) -> int:
    """A letter is a scale only in "$5m" or "1.5m". In "5m" it may be a unit."""
    if not after["letter"]:
        return _scale_words(notation).get((after["scale"] or "").casefold(), 0)
    is_attached_to_amount = not after["gap"] and not digits.isdigit()
    is_scale = currency or is_attached_to_amount
    return MONEY_SCALES.get(after["letter"].casefold(), 0) if is_scale else 0


def _unit(after: re.Match[str], currency: str) -> str:
    if after["percent"] or after["points"]:
        return PERCENT
    return (currency or "USD") if after["cents"] else currency


def _exponent(after: re.Match[str]) -> int:
    written = int(after["exponent"] or 0)
    is_in_hundredths = after["points"] or after["cents"]
    return written - 2 if is_in_hundredths else written


def _is_bracketed(before: re.Match[str], after: re.Match[str], end: int) -> bool:
    """Whether the number is in brackets that are not those of an aside: "sales ($5m) rose"."""
    is_opened = before["inner"] or before["outer"]
    is_closed = after["closed"] or after["closed_late"]
    if not (is_opened and is_closed):
        return False
    text, start = before.string, before.start()
    encloses_all = text[start] == "(" and text[end - 1] == ")"
    return not encloses_all or bool(compiled(_GIVES).search(text[max(start - 24, 0) : start]))


def rounds_to(value: Fraction, target: Fraction, step: Fraction) -> bool:
    """Whether `value` gives `target` at `step`. A half rounds away from zero."""
    return value * target > 0 and -step <= 2 * (abs(value) - abs(target)) < step
