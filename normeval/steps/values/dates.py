"""Dates. Babel supplies each locale's month names and formats."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Literal

from pydantic import Field

from normeval.language.dates import MONTHS, NUMERIC_DATE, is_date
from normeval.language.numbers import has_digit
from normeval.language.scripts import HANGUL, UNSPACED
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import (
    Scanner,
    Starts,
    holds_digit,
    starts_of_shape,
    word_mask,
)
from normeval.steps.locales import LocaleName
from normeval.steps.registry import register_step
from normeval.steps.text.characters import ascii_digits

_NUMERIC_DATES = Scanner(NUMERIC_DATE, starts_of_shape(rb"0(?<!00)0*+(?=\??[-.] ?00?\??[-.])"))
# The longest text from a day's digits to its month, or back, but for the month's own name.
_REACH = len("31st. - day   of - ")
_days_and_years = starts_of_shape(rb"0(?<!00)(?:0|000)?(?!0)")
_WRITTEN = r"""(?ix)
    (?<!\w) (?:
        (?<!\d[.,:/]) (?P<day>\d\d?) ORDINAL \.? (?:GAP (?:day\s+)? (?:of|de))?
          GAP? (?P<month>MONTH)
        | (?:^(?P<leading_year>\d{4}) GAP)? (?P<month_first>MONTH)
          (?: \.? GAP? (?:the\s+)? (?P<day_second>\d\d?) ORDINAL
              (?! \w | [.:/%]\d | ,\d{3}\b | \s?-\s?\d\d?(?!\d) | \s(?:bce?|ad|ce|b\.c|a\.d)\b ) )?
    ) (?: \.? (?:GAP (?:of|del?))? GAP (?P<year>\d{4}) (?!\w|[.,]\d) )?
"""


@register_step
class Dates(Step):
    """Write each date as day, month name and year, keeping its precision.

    The parts stay separate tokens, so `March 2024` earns partial F1 against `15 March 2024`.
    Impossible dates, two-digit years, decades and bare month names are left alone.
    """

    name = "dates"
    revision = 2
    examples = (
        ({}, "Mar. 15th, 2024; 2024-03-15; 03/04/2024"),
        ({"locale": "fr", "day_order": "dmy"}, "03/04/2024"),
        ({"locale": "zh"}, "1987年12月18日"),
    )

    locale: LocaleName = Field(
        default="en",
        description="Gives the month names, and the formats of dates that are written out.",
    )
    day_order: Literal["dmy", "mdy"] | None = Field(
        default=None,
        description="How to read `03/04/2024`. Without it, only dates with one reading change.",
    )

    def __call__(self, text: str) -> str:
        if text.isdigit() or not holds_digit(text):
            return text
        # The common grammar covers every English format.
        if self.locale.partition("_")[0] != "en":
            text = own_formats(self.locale).sub(self._rewrite_own, text)
        text = self._written.sub(self._rewrite_written, text)
        return _NUMERIC_DATES.sub(self._rewrite_numeric, text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("babel",)

    @cached_property
    def _months(self) -> dict[str, int]:
        return {month_key(name): number for name, number in month_spellings(self.locale).items()}

    @cached_property
    def _written(self) -> Scanner | re.Pattern[str]:
        spellings = [name for name in month_spellings(self.locale) if not has_digit(name)]
        is_ascii = all(map(str.isascii, spellings))
        names = f"(?{'a' * is_ascii}:{any_of(spellings)})"
        parts = {
            "MONTH": rf"(?!\d){names}(?![^\W\d])",
            "ORDINAL": r"(?:st|nd|rd|th|er|º)?",
            "GAP": r"(?:\s{0,3}[,،/-]\s{0,3}|\s{1,3})",
        }
        pattern = re.sub("|".join(parts), lambda name: parts[name[0]], _WRITTEN)
        if not (is_ascii and spellings):
            return re.compile(pattern)
        return Scanner(pattern, _near_digits(spellings))

    def _rewrite_own(self, match: re.Match[str]) -> str:
        fields = {name[0]: value for name, value in match.groupdict().items() if value}
        name = fields["M"]
        month = int(name) if name.isdecimal() else self._months.get(month_key(name), 0)
        if not (date := self._write(fields.get("d"), month, fields.get("y"))):
            return match[0]
        text, (start, end) = match.string, match.span()
        return " " * text[start - 1 : start].isalnum() + date + " " * text[end : end + 1].isalnum()

    def _rewrite_written(self, match: re.Match[str]) -> str:
        month = self._months.get(month_key(match["month"] or match["month_first"]))
        day, year = match["day"] or match["day_second"], match["year"] or match["leading_year"]
        if not month or not (day or year):
            return match[0]
        # A year may lead only in a full date that has no other year: 2024 March 15.
        if match["leading_year"] and (match["year"] or not day):
            return match[0]
        return self._write(day, month, year) or match[0]

    def _rewrite_numeric(self, match: re.Match[str]) -> str:
        if match["iso"]:
            return self._write(match["day"], int(match["month"]), match["iso"]) or match[0]
        first, second, year = match["first"], match["second"], match["year"]
        readings = {
            "dmy": self._write(first, int(second), year),
            "mdy": self._write(second, int(first), year),
        }
        possible = set(filter(None, readings.values()))
        if len(possible) == 1:
            return possible.pop()
        return readings.get(self.day_order or "") or match[0]

    def _write(self, day: str | None, month: int, year: str | None) -> str | None:
        """The canonical form, if there is such a date."""
        if not is_date(int(day) if day else None, month, int(year) if year else None):
            return None
        name = month_names(self.locale)[month]
        return " ".join(filter(None, [day and str(int(day)), name, ascii_digits(year or "")]))


def _near_digits(months: list[str]) -> Starts:
    """Finds each number that has one of the `months` near it, and that month."""
    stems = sorted({word_mask(name[:3]) for name in months})
    next_month = re.compile(b"|".join(stems)).search
    reach = _REACH + max(map(len, months))

    def starts(text: str) -> list[int]:
        mask, found = word_mask(text), set()
        for number in _days_and_years(text):
            position = max(number - reach, 0)
            while month := next_month(mask, position, number + reach):
                found |= {number, month.start()}
                position = month.start() + 1
        return sorted(found)

    return starts


# Directional marks come and go as text is copied.
_BLANK = r"[\s\u200e\u200f\u061c]{0,3}+"
# Letters that may stand right beside a date.
UNSPACED_LETTERS = UNSPACED + HANGUL


def month_key(name: str) -> str:
    """One spelling for a name in any case. Going through capitals joins the Turkish ı and I."""
    plain = unicodedata.normalize("NFKC", name).upper().casefold().replace("\u0307", "")
    return " ".join(plain.rstrip(".").split())


@cache
def month_names(locale: str) -> dict[int, str]:
    if locale == "en":
        return dict(enumerate(map(str.title, MONTHS), 1))
    from babel import Locale

    return dict(Locale.parse(locale).months["format"]["wide"])


@cache
def month_spellings(locale: str) -> dict[str, int]:
    """Each full or short name, but for those that two months share."""
    if locale == "en":  # Loading Babel would slow the start of most runs.
        names_in_full = {name: number for number, name in month_names(locale).items()}
        short = {name[:3]: number for name, number in names_in_full.items()}
        return names_in_full | short | {"Sept": 9}
    from babel import Locale

    months = Locale.parse(locale).months
    names = [
        (spelling, number)
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in months[context][width].items()
        for spelling in _spellings(name.rstrip("."))
        if not spelling.isdigit()
    ]
    if locale.partition("_")[0] == "en":
        names += [("sep", 9), ("sept", 9)]
    meanings: dict[str, set[int]] = {}
    for name, number in names:
        meanings.setdefault(month_key(name), set()).add(number)
    return {name: number for name, number in names if len(meanings[month_key(name)]) == 1}


def _spellings(name: str) -> Iterator[str]:
    """The name as it is, as NFKC leaves it, and without the preposition of `de març`."""
    for form in (name, unicodedata.normalize("NFKC", name)):
        yield form
        yield re.sub(r"^(?:de |d[’'])", "", form)


def any_of(names: Iterable[str]) -> str:
    """A pattern for any of `names`, the longest first."""
    ordered = sorted(set(names), key=lambda name: (-len(name), name))
    spaced = (r"\s".join(map(re.escape, name.split())) for name in ordered)
    return f"(?:{'|'.join(spaced) or '(?!)'})"


@cache
def own_formats(locale: str) -> re.Pattern[str]:
    """A pattern for the locale's written-out formats, with groups named `d0`, `M0`, `y0`, `d1`."""
    from babel import Locale

    data = Locale.parse(locale)
    whole = [data.date_formats[length] for length in ("long", "medium")]
    skeletons = ("yMMMMd", "yMMMd", "yMMMM", "yMMM", "MMMMd", "MMMd")
    formats = [*whole, *filter(None, map(data.datetime_skeletons.get, skeletons))]
    # In a few locales a month's short name is its number.
    numbers = filter(str.isdecimal, data.months["format"]["abbreviated"].values())
    fields = {
        "name": any_of([*month_spellings(locale), *numbers]) + r"\.?",
        "era": any_of(names[1] for names in data.eras.values()) + "?",
    }
    patterns = dict.fromkeys(_format(str(written), fields) for written in formats)
    numbered = (p.replace("#>", f"{n}>") for n, p in enumerate(filter(None, patterns)))
    edge = rf"[^\W{UNSPACED_LETTERS}]"
    return re.compile(rf"(?<!{edge})(?<!\d[.,:/])(?:{'|'.join(numbered) or '(?!)'})", re.I)


def _format(written: str, fields: dict[str, str]) -> str:
    """The pattern for one format. It is empty for one like `d/M/y`, whose order is not certain."""
    from babel.dates import tokenize_pattern

    tokens = tokenize_pattern(written)
    literals = "".join(str(value) for kind, value in tokens if kind == "chars")
    order = "".join(value[0] for kind, value in tokens if kind == "field")
    has_name = re.search("MMM|LLL", written)
    is_certain = has_name or any(map(str.isalpha, literals)) or order == "yMd"
    if not is_certain or not set(order) <= set("yMLdG"):
        return ""
    parts = []
    for kind, value in tokens:
        if kind == "chars":
            words = re.findall(r"[.,]|[^\s.,\u200e\u200f\u061c]+", str(value))
            parts += [_literal(word, marks_optional=bool(has_name)) for word in words]
        else:
            parts.append(_field(value[0], int(value[1]), fields))
    # No word may be cut, and no space after the date be taken.
    return _BLANK.join(parts) + rf"(?<!\s)(?!(?<=\w)[^\W{UNSPACED_LETTERS}])"


def _field(letter: str, width: int, fields: dict[str, str]) -> str:
    """The pattern for a field such as `MMM`. The caller puts the format's number for each `#`."""
    if letter == "G":
        return fields["era"]
    if letter in "ML" and width > 2:
        return rf"(?P<M#>{fields['name']})(?!(?<=\d)\d)"
    digits = r"\d{4}" if letter == "y" else r"\d\d?"
    return rf"(?<!\d)(?P<{letter.replace('L', 'M')}#>{digits})(?!\d|[:%])"


def _literal(word: str, marks_optional: bool) -> str:
    pattern = any_of([word, unicodedata.normalize("NFKC", word)])
    return pattern + "?" if marks_optional and word in ".," else pattern
