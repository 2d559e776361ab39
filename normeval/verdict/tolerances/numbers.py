"""Tolerances for other ways to write a number or a date."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse

from normeval.base.compiling import compiled
from normeval.language.amounts import rounds_to
from normeval.language.answer import Answer
from normeval.language.conversions import converted
from normeval.language.currencies import CURRENCY_SIGN, CURRENCY_SIGNS
from normeval.language.dates import MONTHS, Date
from normeval.language.numbers import BOUNDS, Span, has_digit
from normeval.language.numerals import ORDINAL_SUFFIX, ROMAN_NUMERALS
from normeval.language.opposites import with_plain_bounds
from normeval.language.quantities import Quantity
from normeval.steps.values.units import Units
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match, cached_gold
from normeval.verdict.reading import Reading

# Of a gold with more figures than this, the rest are compared as they are.
_MOST_FIGURES = 8


def _replaced(text: str, replacements: Iterable[tuple[Span, str]]) -> str:
    for span, new in sorted(replacements, reverse=True):
        text = text[: span.start] + new + text[span.end :]
    return text


# --- number_forms: each number becomes a word of bare digits, and a bound may have another word.
# Signs stay.

# Within a sentence the `numbers` step leaves these words alone, as they have other senses.
_NUMERALS = {numeral: str(value) for numeral, value in ROMAN_NUMERALS.items() if len(numeral) > 1}
_NUMERALS |= {"one": "1", "first": "1", "second": "2", "third": "3", "once": "1", "twice": "2"}
_SHORT_RANGE = r"\b(1\d|20)(\d\d)[-/](\d\d)\b(?![-/])"
_SIGNED_MONEY = rf"(?<![\d%°])-{CURRENCY_SIGN}(?=\d)"
_MARKS = rf"""(?x)
    [{CURRENCY_SIGNS}{BOUNDS}~≈] (?=-?{CURRENCY_SIGN}?\d) | (?<=\d) (?: {ORDINAL_SUFFIX}\b | [%°] )
    | (?<=[\d%°]) - (?={CURRENCY_SIGN}?\d)
"""
# Every word that these patterns change has one of these.
_MARK_CLUE = rf"[{CURRENCY_SIGNS}{BOUNDS}~≈%°/-]|\d{ORDINAL_SUFFIX}"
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
    if not _NUMERALS.keys().isdisjoint(words):
        words = list(map(_NUMERALS.get, words, words))
    words = with_plain_bounds(words)
    marked = filter(compiled(_MARK_CLUE).search, filterfalse(str.isalpha, words))
    respelt, done = [], 0
    for word in filter(has_digit, marked):
        position = words.index(word, done)
        respelt += [*words[done:position], *without_number_marks(word).split()]
        done = position + 1
    return respelt + words[done:] if done else words


@lru_cache(maxsize=2**12)
def without_number_marks(word: str) -> str:
    in_full = compiled(_SHORT_RANGE).sub(r"\1\2-\1\3", word)
    return compiled(_MARKS).sub(" ", compiled(_SIGNED_MONEY).sub("-", in_full))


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


def _with_finer_numbers(match: Match) -> str:
    steps = _precisions(match.gold_answer) if has_digit(match.gold) else None
    if not steps:
        return match.gold
    replacements = []
    gold = cached_gold(match.gold, match.gold_answer.notation)
    for expected in gold.quantities:
        value = abs(expected.number.value)
        if value in steps and not _is_given(gold.at(expected.number.digits), match.prediction):
            finer = _finer(value, steps[value], match.prediction.normalized)
            replacements += [(expected.number.digits, finer)] if finer else []
    return _replaced(match.gold, replacements)


def _is_given(number: str, prediction: Reading) -> bool:
    """A number that only goes into a sum does not stand in the way of the sum's result."""
    positions = prediction.numbers.get(number, []) + prediction.numbers.get(f"-{number}", [])
    stated = (prediction.quantity(position, number) for position in positions)
    return any(not (each and each.is_operand) for each in stated)


def _finer(value: Fraction, step: Fraction, prediction: Answer) -> str | None:
    """The digits of the first other number that rounds to `value`."""
    for each in prediction.quantities:
        other = abs(each.number.value)
        is_near = other != value and rounds_to(other, value, step)
        if is_near and each.number.may_be_rounded_at(step) and not each.is_label:
            return prediction.at(each.number.digits)
    return None


@lru_cache(maxsize=1024)
def _precisions(gold: Answer) -> dict[Fraction, Fraction]:
    """The last place of each of the gold's values that may have been rounded."""
    figures = [each for each in gold.quantities[:_MOST_FIGURES] if _may_be_rounded(each)]
    if figures and any(term.is_compound for term in gold.terms):
        return {}
    return {abs(each.number.value): each.number.step for each in figures}


def _may_be_rounded(quantity: Quantity) -> bool:
    number = quantity.number
    is_measure = quantity.measure.symbol and not quantity.could_be_year
    return bool(number.unit or number.step != 1 or is_measure) and not quantity.is_label


ROUNDING_TOLERANCE = Tolerance(
    name="rounding",
    description="A number that rounds to the gold's at the gold's precision. Never a year or a "
    "count.",
    example=("$6.412 billion", "$6.4 billion"),
    revision=3,
    relies_on=(Units,),
    restate=_with_finer_numbers,
)


# --- conversions: a quantity of the gold is also tried as the prediction writes its exact value.


def _as_prediction_writes(match: Match) -> str:
    if not has_digit(match.gold):
        return match.raw_gold
    gold = _in_digits(match.gold_reading)
    figures = list(filter(_may_convert, gold.quantities[:_MOST_FIGURES]))
    if not (figures and match.prediction.numbers):
        return match.raw_gold
    prediction = _in_digits(match.prediction)
    replacements = list(filter(None, (_restated(each, prediction) for each in figures)))
    return _replaced(gold.text, replacements) if replacements else match.raw_gold


def _in_digits(reading: Reading) -> Answer:
    """The text as it was written, unless only the steps made digits of its numbers."""
    return reading.answer if has_digit(reading.raw) else reading.normalized


def _restated(expected: Quantity, prediction: Answer) -> tuple[Span, str] | None:
    """A place in the gold, and the prediction's other way to write what stands there."""
    for stated in prediction.quantities:
        if _is_other_form(stated, expected):
            return expected.number.digits, prediction.at(stated.number.digits)
    # A conversion beside a figure in the gold's own unit only glosses that figure.
    alike = [each for each in prediction.quantities if each.measure[:2] == expected.measure[:2]]
    for stated in (alike or prediction.quantities) if expected.measure.symbol else ():
        if _has_same_size(stated, expected):
            return expected.span, prediction.at(stated.span)
    return None


def _may_convert(quantity: Quantity) -> bool:
    return quantity.number.value.denominator > 1 or bool(quantity.measure.symbol)


def _is_other_form(stated: Quantity, expected: Quantity) -> bool:
    """3/8 and 0.375, or 7/4 and 1 3/4. But 120/80 is not 3/2, nor 12/3 a way to write 4."""
    own, gold = stated.number, expected.number
    if own.value != gold.value or own.value.denominator == 1:
        return False
    denominators = {own.denominator, gold.denominator} - {0}
    is_alike = (own.unit == "%") == (gold.unit == "%") and own.scale == gold.scale
    return is_alike and len(denominators) == 1


def _has_same_size(stated: Quantity, expected: Quantity) -> bool:
    if stated.measure[:2] == expected.measure[:2]:
        return stated.number.value == expected.number.value
    return converted(stated.number.value, stated.measure, expected.measure) == expected.number.value


CONVERSIONS_TOLERANCE = Tolerance(
    name="conversions",
    description="A fraction for its exact decimal, and a unit that converts exactly.",
    example=("1 km", "1000 m"),
    relies_on=(Units,),
    rewrite=_as_prediction_writes,
)


# --- partial_dates: a date of the gold is cut down to the month or the year that the prediction
# stops at.

_MONTHS = frozenset(MONTHS)


def _with_coarser_dates(match: Match) -> str:
    if _MONTHS.isdisjoint(match.gold.split()):
        return match.gold
    dates = match.prediction.normalized.dates
    # A finer date could contradict the gold's.
    if any(date.day for date in dates):
        return match.gold
    stated = [date for date in dates if date.month] or dates
    replacements = [
        (date.span, f"{coarser.month} {coarser.year}".strip())
        for date in cached_gold(match.gold).dates
        if (coarser := _coarser(date, stated))
    ]
    return _replaced(match.gold, replacements)


def _coarser(date: Date, stated: list[Date]) -> Date | None:
    including = (each for each in stated if each.includes(date))
    return next(including, None) if date.year and date.month else None


PARTIAL_DATES_TOLERANCE = Tolerance(
    name="partial_dates",
    description="A month or year for a full date, if the prediction gives no finer date.",
    example=("in 2024", "March 15, 2024"),
    revision=2,
    restate=_with_coarser_dates,
)
