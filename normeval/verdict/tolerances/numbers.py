"""Tolerances for other ways to write a number or a date."""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import filterfalse

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCY_SIGN, CURRENCY_SIGNS
from normeval.language.dates import MONTHS, NORMALIZED_DATE
from normeval.language.numbers import BOUNDS, ORDINAL_SUFFIX, has_digit
from normeval.language.opposites import with_plain_bounds
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import (
    NUMERALS,
    Date,
    date_of,
    find_dates,
    in_digits,
    unit_symbols,
)
from normeval.verdict.values.figures import find_figures, rounds_to

# --- number_forms: each number becomes a word of bare digits, and a bound may have another word.
# Signs stay.

_SIGNED_MONEY = rf"(?<![\d%°])-{CURRENCY_SIGN}(?=\d)"
_MARKS = rf"""(?x)
    [{CURRENCY_SIGNS}{BOUNDS}~≈] (?=-?{CURRENCY_SIGN}?\d) | (?<=\d) (?: {ORDINAL_SUFFIX}\b | [%°] )
    | (?<=[\d%°]) - (?={CURRENCY_SIGN}?\d)
"""
_SAME_BOUND = (("more", "greater", "over", "above"), ("less", "fewer", "under", "below"))
_BOUND_WORDS = {word: group for group in _SAME_BOUND for word in group}


def _same_bounds(match: Match) -> dict[int, str]:
    """A word before one of the gold's numbers that means the same as its bound."""
    word_at = match.prediction.word_at
    places = {}
    for bound in _BOUND_WORDS.keys() & match.missing:
        for number, word in match.places.items():
            position = number - 2 if word_at(number - 1) == "than" else number - 1
            if word[:1].isdigit() and word_at(position) in _BOUND_WORDS[bound]:
                places[position] = bound
    return places


def _with_bare_numbers(words: list[str]) -> list[str]:
    if not NUMERALS.keys().isdisjoint(words):
        words = list(map(NUMERALS.get, words, words))
    words = with_plain_bounds(words)
    marked = filter(_has_marks, filterfalse(str.isalpha, words))
    respelt, done = [], 0
    for word in marked:
        position = words.index(word, done)
        respelt += [*words[done:position], *_plain(word).split()]
        done = position + 1
    return respelt + words[done:] if done else words


@lru_cache(maxsize=2**14)
def _has_marks(word: str) -> bool:
    return not word.isdigit() and bool(has_digit(word)) and _plain(word) != word


@lru_cache(maxsize=2**12)
def _plain(word: str) -> str:
    return compiled(_MARKS).sub(" ", compiled(_SIGNED_MONEY).sub("-", in_digits(word)))


NUMBER_FORMS_TOLERANCE = Tolerance(
    name="number_forms",
    description="Ordinals, Roman numerals, ranges, and currency, percent and bound marks.",
    example=("from 1939 to 1945", "1939–45"),
    revision=2,
    respell=_with_bare_numbers,
    extend=_same_bounds,
)


# --- rounding: a measure or an amount of the gold is restated as the finer number that rounds to
# it.

_NUMBER = r"(?<![\w.:/,])\d{1,30}(?:\.\d{1,30})?(?![\w:/,]|\.\d)"
_MOST_FIGURES = 8


def _with_finer_numbers(match: Match) -> str:
    gold = match.gold
    if not (has_digit(gold) and (steps := _precisions(gold, match.raw_gold))):
        return gold
    numbers = compiled(_NUMBER)
    stated = numbers.findall(" ".join(filterfalse(str.isalpha, match.prediction.words)))

    def finer(number: str) -> str:
        value = Decimal(number)
        if value not in steps or number in stated:
            return number
        return next((n for n in stated if rounds_to(Decimal(n), value, steps[value])), number)

    restated = {number: finer(number) for number in numbers.findall(gold)[:_MOST_FIGURES]}
    return numbers.sub(lambda found: restated.get(found[0], found[0]), gold)


@lru_cache(maxsize=2**12)
def _precisions(gold: str, raw_gold: str) -> dict[Decimal, Decimal]:
    """The last place of each of the gold's values that may have been rounded."""
    steps = {}
    for figure in find_figures(raw_gold)[:_MOST_FIGURES]:
        noun = gold.partition(f"{abs(figure.value)} ")[2].partition(" ")[0]
        is_measure = noun in unit_symbols() and not figure.is_year
        if not figure.is_label and (figure.unit or figure.step != 1 or is_measure):
            steps[abs(figure.value)] = figure.step
    return steps


ROUNDING_TOLERANCE = Tolerance(
    name="rounding",
    description="A number that rounds to the gold's at the gold's precision. Never a year or a "
    "count.",
    example=("$6.412 billion", "$6.4 billion"),
    restate=_with_finer_numbers,
)


# --- partial_dates: a date of the gold is cut down to the month or the year that the prediction
# stops at.

_MONTHS = frozenset(MONTHS)


def _with_coarser_dates(match: Match) -> str:
    if _MONTHS.isdisjoint(match.gold.split()):
        return match.gold
    dates = find_dates(match.prediction.text)
    # A finer date could contradict the gold's.
    if any(date.day for date in dates):
        return match.gold
    predicted = {date for date in dates if date.month} or dates

    def coarsen(found: re.Match[str]) -> str:
        year, month, _ = date_of(found)
        if not (year and month):
            return found[0]
        if Date(year, month, "") in predicted:
            return f"{month} {year}"
        return year if Date(year, "", "") in predicted else found[0]

    return compiled(NORMALIZED_DATE).sub(coarsen, match.gold)


PARTIAL_DATES_TOLERANCE = Tolerance(
    name="partial_dates",
    description="A month or year for a full date, if the prediction gives no finer date.",
    example=("in 2024", "March 15, 2024"),
    revision=2,
    restate=_with_coarser_dates,
)
