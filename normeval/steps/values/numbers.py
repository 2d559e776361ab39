"""Numbers, rewritten so that equal values are equal texts. No value passes through a float."""

import re
from functools import cached_property

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.bracketed_amounts import is_bracketed_amount
from normeval.language.currencies import CURRENCY_MARK, CURRENCY_SIGN
from normeval.language.dates import is_date
from normeval.language.identifiers import is_version
from normeval.language.numbers import (
    MOST_ZEROS,
    PERCENT_WORD,
    SPACES,
    Notation,
    canonical_number,
    digits_at,
    notation_of,
)
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import (
    Scanner,
    around,
    holds_digit,
    number_starts,
    places_of,
    word_mask,
)
from normeval.steps.locales import LocaleName
from normeval.steps.registry import register_step
from normeval.steps.text.characters import ascii_digits
from normeval.steps.values.accounting import negate_bracketed
from normeval.steps.values.number_words import OTHER_LANGUAGES, english_to_digits, other_to_digits

_CURRENCIES = {"dollar": "$", "dollars": "$", "euro": "€", "euros": "€"}
_NUMBER = r"""(?x)
    (?: (?<![\w.]) | (?: (?<=[A-Za-z]) | (?<=[A-Za-z]\.) ) (?=\d{1,3},\d{3}\b) )  # Rs.1,000
    (?<!\d[,MARKS]) (?<!\d[eE][-+])
    (?: 10\^(?P<power>EXPONENT)
      | (?P<digits>DIGITS)
        (?: (?: [eE] | [ ]?[x×*·][ ]?10\^ ) (?P<exponent>EXPONENT) )?
    )
    (?P<scales> (?: [-SPACES]? (?i:SCALE)\b ){0,3} )
    (?: [-SPACES]? (?P<percent>%|(?i:PERCENT)\b)
      | [SPACES]? (?P<currency>SIGN(?![ ]?-?\d)|(?ai:dollars?|euros?)\b) )?
"""


@register_step
class Numbers(Step):
    """Write each number in one form, by its exact value.

    It reads separators, exponents, scale words, number words, ordinals and percent. It leaves
    leading zeros (`007`), versions (`1.2.30`, `Python 3.10`) and whatever the locale does not
    allow (`1,5` in English). Follow it with `fold_punctuation`, which spares what it writes.
    """

    name = "numbers"
    revision = 5
    examples = (
        ({}, "1,500.50, twenty-first, 1.5 million, 50 percent"),
        ({"locale": "de"}, "einundzwanzig, 1.234,50"),
    )

    locale: LocaleName = Field(
        default="en",
        description="Gives the separators and the language of number words (da, de, en, es, fr, "
        "it, nl or pt). With a decimal comma, a point not followed by exactly three digits is "
        "also a decimal point.",
    )
    words: bool = Field(
        default=True,
        description="Whether to read number words. Other languages' words are left with a "
        "warning, unless this is `false`.",
    )

    def __call__(self, text: str) -> str:
        language = self._language if self.words else None
        text = negate_bracketed(text)
        if language == "en":
            text = english_to_digits(text, self._notation.decimal)
        elif language in OTHER_LANGUAGES:
            text = other_to_digits(self.locale)(text)
        if not holds_digit(text) or (text.isdigit() and text.isascii() and len(text) < MOST_ZEROS):
            return text
        if not text.isascii():
            text = ascii_digits(text, self._notation.decimal, self._notation.group[0]).replace(
                "−", "-"
            )
        text = self._numbers.sub(self._rewrite, text)
        return _SIGNS.sub(_write_sign, text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("babel", "text2num") if self._language in OTHER_LANGUAGES else ("babel",)

    @property
    def cautions(self) -> tuple[str, ...]:
        if not self.words or self._language in ("en", *OTHER_LANGUAGES):
            return ()
        return (
            f"'{self.id}' cannot read the number words of {self.locale}, and leaves them as they "
            "are. Set `words: false` to read digits alone, without this warning.",
        )

    @cached_property
    def _language(self) -> str:
        return self.locale.partition("_")[0]

    @cached_property
    def _notation(self) -> Notation:
        return notation_of(self.locale)

    @cached_property
    def _numbers(self) -> Scanner:
        parts = {
            "MARKS": "'’" if "'" in self._notation.group else "",
            "DIGITS": self._notation.digits,
            "SPACES": SPACES,
            "EXPONENT": r"[-+]?\d{1,18}+(?![.,^]?\d)",
            # With a capital, bn and mn are units and elements.
            "SCALE": "|".join(
                word if len(word) > 2 else f"(?-i:{word})"
                for word in self._notation.scales or ["(?!)"]
            ),
            "SIGN": CURRENCY_SIGN,
            "PERCENT": PERCENT_WORD,
        }
        return Scanner(re.sub("|".join(parts), lambda name: parts[name[0]], _NUMBER), number_starts)

    def _rewrite(self, match: re.Match[str]) -> str:
        if match[0].isdigit() and len(match[0]) < MOST_ZEROS:
            return match[0]
        number = self._value(match) or match.string[match.start() : match.end("scales")]
        if match["percent"]:
            return number + "%"
        if currency := match["currency"]:
            before = match.string[max(match.start() - 3, 0) : match.start()]
            if re.search(rf"{CURRENCY_SIGN} ?$|\d[-/]$", before):
                return number + match.string[match.end("scales") : match.end()]
            return _CURRENCIES.get(currency.lower(), currency) + number
        return number

    def _value(self, match: re.Match[str]) -> str | None:
        """The number in its one form, or None if it is malformed or is no quantity."""
        written = digits_at(match.string, *match.span("digits"))
        parts = self._notation.split(written or "1")
        scales = [self._notation.scales.get(word, 0) for word in _letters(match["scales"].lower())]
        power = match["exponent"] or match["power"]
        is_other = _is_code_or_part(match) if scales or power else _is_version(match)
        if not parts or not all(scales) or is_other or self._is_day_or_hour(match):
            return None
        if self._notation.group == "," and _may_be_pair(match):
            return None
        whole, fraction = parts
        digits = whole + fraction
        exponent = int(power or 0) + sum(scales) - len(fraction)
        return canonical_number(digits, exponent).replace(".", self._notation.decimal)

    def _is_day_or_hour(self, match: re.Match[str]) -> bool:
        """Where decimals take a comma, `1.10.` is a date and `15.30 Uhr` a time."""
        parts = self._notation.decimal == "," and re.fullmatch(r"(\d\d?)\.(\d\d?)", match[0])
        if not parts:
            return False
        after = match.string[match.end() : match.end() + 5].lower()
        is_day = after.startswith(".") and is_date(int(parts[1]), int(parts[2]), None)
        return is_day or after.startswith((" uhr", " uur"))


_has_sign = re.compile(r"[-+]|minus|negative").search
_SYMBOL_AHEAD = r"(?:(?i:cyp|p-?450|clone|antibody|mab) |[A-Za-z]-)$"
_letters = re.compile(r"\w+").findall


def _neighbours(match: re.Match[str]) -> tuple[str, str]:
    text, (start, end) = match.string, match.span()
    return text[max(start - 12, 0) : start], text[end : end + 8]


def _is_code_or_part(match: re.Match[str]) -> bool:
    """Whether a number with a scale or an exponent is an identifier, or part of an expression."""
    before, after = _neighbours(match)
    if len(match.string) < 40 and is_bracketed_amount(match.string):
        return True
    if compiled(r"\d\d?[eE]\d\d?").fullmatch(match[0]) and _is_symbol(match[0], before, after):
        return True
    follows_operator = re.search(r"[\d)] ?[/^:] ?-?$", before)  # 1/2 million
    ends_range = match["scales"] and re.search(r"\d ?- ?$", before)  # 5-7 million
    is_hash = match["exponent"] and re.match(r"[a-fA-F]\b|[a-fA-F]+\d|-\w", after)  # 12e4b
    return bool(follows_operator or ends_range or is_hash)


def _may_be_pair(match: re.Match[str]) -> bool:
    """A whole answer such as `(2,100)`."""
    is_whole_answer = len(match.string) < 40 and match.string.strip(" .") == f"({match[0]})"
    return is_whole_answer and match[0] == match["digits"] and is_bracketed_amount(match.string)


def _is_version(match: re.Match[str]) -> bool:
    is_bare_decimal = "." in match[0] and not (match["percent"] or match["currency"])
    return is_bare_decimal and is_version(match.string, *match.span())


def _is_symbol(written: str, before: str, after: str) -> bool:
    """Among words, 2E3 may be an enzyme or a clone. Nor would anyone write 20 as 2E1."""
    if "E" in written and (written.endswith("E1") or re.search(r"[A-Za-z]", before + after)):
        return True
    return bool(re.search(_SYMBOL_AHEAD, before))


def _sign_starts(text: str) -> list[int]:
    words = places_of((b"minus", b"negative"), word_mask(text))
    return sorted([0, *words, *around(r"-(?=\d|(?<!\w-)[A-Z])", (-2, -1, 0), text)])


_SIGNS = Scanner(
    rf"""(?x) ^ (?P<opening>[\s(\[]*+) (?: \+[ ]?(?=\d) | -(?=0(?![\w:/]|[.,]\d)) )
    | (?<![A-Z]) (?P<currency>{CURRENCY_SIGN}) [ ]? - (?=\d)
    | (?<![\w-]) - (?=[A-Z]) (?P<lettered>{CURRENCY_MARK}[ ]?) (?=\d)
    | (?: ^ | (?<=\b(?:is|of|to|at)[ ]) | (?<=\bwas[ ]) | (?<=\babout[ ]) )
      (?ai:minus|negative) [ ] (?={CURRENCY_SIGN}?\d)
    """,
    _sign_starts,
    may_match=lambda text: _has_sign(text.lower()),
)


def _write_sign(match: re.Match[str]) -> str:
    """A plus sign, and the minus of -0, change no value and are dropped."""
    if mark := match["lettered"]:  # Ahead of a letter it would pass for a dash: -US$5.
        return mark + "-"
    if match["opening"] is not None:
        return match["opening"]
    return "-" + (match["currency"] or "")
