"""The grammar of numbers in digits, and the tables of scale words, number words and numerals.

`Notation` says how a locale writes digits. `find_numbers` reads each number of a text with its
sign, scale, currency and place. No value passes through a float.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.currencies import (
    CURRENCIES,
    CURRENCY_BY_NAME,
    CURRENCY_BY_SIGN,
    CURRENCY_SIGN,
    OTHER_CODES,
    OTHER_SIGNS,
    SHARED_NAMES,
)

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


ENGLISH_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9}
ENGLISH_SCALES |= {"trillion": 12, "quadrillion": 15}
# What may follow digits in any text, by language.
SCALES = {
    "en": ENGLISH_SCALES | {"bn": 9, "mn": 6, "lakhs": 5, "crores": 7},
    "da": {"tusind": 3, "million": 6, "millioner": 6, "milliard": 9, "milliarder": 9}
    | {"billion": 12, "billioner": 12},
    "de": {"tausend": 3, "million": 6, "millionen": 6, "mio": 6, "milliarde": 9}
    | {"milliarden": 9, "mrd": 9, "billion": 12, "billionen": 12},
    "es": {"mil": 3, "millón": 6, "millones": 6, "billón": 12, "billones": 12},
    "fr": {"mille": 3, "million": 6, "millions": 6, "milliard": 9, "milliards": 9}
    | {"billion": 12, "billions": 12},
    "it": {"mila": 3, "milione": 6, "milioni": 6, "miliardo": 9, "miliardi": 9}
    | {"bilione": 12, "bilioni": 12},
    "nl": {"duizend": 3, "miljoen": 6, "miljard": 9, "biljoen": 12},
    # Brazil's bilhão is Portugal's mil milhões.
    "pt": {"mil": 3, "milhão": 6, "milhões": 6, "bilhão": 9, "bilhões": 9, "trilhão": 12}
    | {"trilhões": 12, "bilião": 12, "biliões": 12, "trilião": 18, "triliões": 18},
}
_REGIONAL_SCALES = {"pt_BR": {"bilião": 9, "biliões": 9, "trilião": 12, "triliões": 12}}
# Scales only in an amount of money, in any case: $5M, but not 5 m or 3M.
MONEY_SCALES = {
    spelling: power
    for power, spellings in {
        3: "k thousands",
        6: "m mm mn mln mil mill millions",
        7: "cr",
        9: "b bn bln bil billions",
        12: "t tn trn trillions",
    }.items()
    for spelling in spellings.split()
}


def scale_words(locale: str) -> dict[str, int]:
    """The scale words of a locale such as `pt_BR`. A language that we cannot read has none."""
    return SCALES.get(locale.partition("_")[0], {}) | _REGIONAL_SCALES.get(locale, {})


_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
CARDINALS: dict[str, int] = dict(
    zip(_NAMES.split(), [*range(20), *range(20, 100, 10)], strict=True)
)
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
# From each ordinal to its cardinal word.
ORDINALS = {
    _IRREGULAR.get(word, word[:-1] + "ieth" if word[-1] == "y" else word + "th"): word
    for word in [*CARDINALS, *ENGLISH_SCALES]
}
ORDINAL_SUFFIX = "(?:st|nd|rd|th)"

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# In lower case, up to 29. A lone i, v or x is more often a word or a letter.
ROMAN_NUMERALS = {"x" * (n // 10) + _ONES[n % 10]: n for n in range(1, 30)}


_SIGNED_DIGITS = rf"((?<![\w%°])-)?{CURRENCY_SIGN}?({DIGIT_GROUPS})"


def digit_groups(word: str) -> list[str]:
    """The numbers in a normalized word as they are spelt, with their signs: `-5` for `-$5`."""
    return [sign + digits for sign, digits in compiled(_SIGNED_DIGITS).findall(word)]


def cardinal(words: list[str]) -> int | None:
    """The value of well-formed words: at the largest scale word, the left part multiplies."""
    largest = max(words, key=lambda word: ENGLISH_SCALES.get(word, 0), default="")
    if largest not in ENGLISH_SCALES:
        return _below_hundred(words)
    position, scale = words.index(largest), int(10 ** ENGLISH_SCALES[largest])
    rest = words[position + 1 :]
    count = cardinal(words[:position])
    remainder = cardinal(rest[1:] if rest[0] == "and" else rest) if rest else 0
    if not count or remainder is None or remainder >= scale or (rest and not remainder):
        return None
    return count * scale + remainder


def _below_hundred(words: list[str]) -> int | None:
    values = [CARDINALS.get(word, -1) for word in words]
    is_one_word = len(values) == 1 and values[0] >= 0
    is_tens_and_ones = len(values) == 2 and values[0] >= 20 and 1 <= values[1] <= 9
    return sum(values) if is_one_word or is_tens_and_ones else None


def ordinal(value: int) -> str:
    """`21st` for 21."""
    suffix = "th" if 11 <= value % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value}{suffix}"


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
    # The 4 of "1 3/4", or 0 if it is not written as a fraction.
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

    def _place(self, decimals: int) -> Fraction:
        return _times_ten_to(0 if self.denominator else 1, self.power - decimals)


def _times_ten_to(count: int, power: int, denominator: int = 1) -> Fraction:
    return Fraction(count * 10 ** max(power, 0), denominator * 10 ** max(-power, 0))


# Longer runs of digits are no amounts.
_MOST_DIGITS = 60
_EXPONENT = r"(?:[eE]|[ ]?[x×][ ]?10\^) (?P<exponent>[-+]?\d\d?)\b"
_VULGAR = "¼½¾⅐-⅞"
# Groups: the whole part, and the two terms after a slash or in LaTeX, or one character for both.
# Neither 3/4/2020 nor 2019/20 is a fraction.
_FRACTION = rf"""(?<![\d.,/^_])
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


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of some literal texts."""
    ordered = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return "|".join(map(re.escape, ordered))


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
        if run["fraction"] or _parts(run["digits"], notation):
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
    written = text[digits.start : digits.end]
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
    if fraction["vulgar"]:
        over, under = unicodedata.normalize("NFKC", fraction["vulgar"]).split("⁄")
    else:
        over, under = fraction["over"] or fraction["top"], fraction["under"] or fraction["bottom"]
    return int(fraction["whole"] or 0) * int(under) + int(over), "", int(under)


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
