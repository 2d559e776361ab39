"""Guards for numbers, dates and formulas."""

from collections.abc import Collection
from itertools import product

from normeval.language.dates import MONTHS, SHIFT_WORDS, WEEKDAYS, Date
from normeval.language.numbers import has_digit
from normeval.language.numerals import ROMAN_NUMERALS
from normeval.language.quantities import Quantity
from normeval.language.terms import Term
from normeval.language.words import word_set
from normeval.language.workings import SUM_SIGNS, SUM_WORDS
from normeval.steps.values.units import Units
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match

# --- numbers: each number of the gold must be there, with no other sign, unit or bound, and each
# date.

_MONTHS = frozenset(MONTHS)
_SPEEDS = word_set("speed fast velocity rate")


def _other_number(match: Match) -> Collection[int]:
    numbers = match.gold_reading.numbers
    if not numbers:
        return ()
    are_stated = all(_is_stated(match, number) for number in numbers)
    return () if are_stated and _has_repeats(match) and _has_dates(match) else match.everything


def _has_repeats(match: Match) -> bool:
    """A gold that is nothing but numbers needs each as often as it has it: `2, 2`."""
    expected, stated = match.gold_reading.numbers, match.prediction.numbers
    has_words = any(map(str.isalpha, match.gold_words))
    return has_words or all(len(stated[number]) >= len(expected[number]) for number in expected)


def _is_stated(match: Match, number: str) -> bool:
    prediction = match.prediction
    return any(
        _is_as_in_gold(match, position, number)
        and not _is_in_passing(match, position, prediction.quantity(position, number))
        for position in prediction.numbers.get(number, ())
    )


def _is_as_in_gold(match: Match, position: int, number: str) -> bool:
    gold, stated = match.gold_reading, match.prediction.quantity(position, number)
    expected = (gold.quantity(own, number) for own in gold.numbers.get(number, ()))
    return any(not (stated and each and _differ(match, stated, each)) for each in expected)


def _differ(match: Match, stated: Quantity, expected: Quantity) -> bool:
    own, gold = stated.number, expected.number
    # The 3 of "3 1/4" is only a part, and the 75 of "75 cents" counts hundredths.
    is_fraction = gold.denominator or not own.may_be_rounded_at(gold.step)
    is_in_other_parts = own.unit and gold.unit and min(own.power, gold.power) < 0
    if (is_fraction or is_in_other_parts) and abs(own.value) != abs(gold.value):
        return True
    if stated.is_ruled_out != expected.is_ruled_out:
        return True
    has_other_bound = {stated.bound_sign, expected.bound_sign} == {"<", ">"}
    is_speed = bool(stated.measure.per) and not _SPEEDS.isdisjoint(match.question_words)
    return has_other_bound or stated.differs_in_unit(expected, is_speed)


def _is_in_passing(match: Match, position: int, quantity: Quantity | None) -> bool:
    """Whether a number only cites a source or rates the answer, and neither was asked for."""
    answer, place = match.prediction.answer, match.prediction.place(position)
    if answer.is_cited(place) and not match.gold_answer.citations:
        return True
    # A raised digit is a footnote or a power, and no gold opens with either.
    if match.prediction.words[position] == match.gold_words[0] and answer.is_raised(place):
        return True
    if quantity and quantity.source:
        wanted = {word.removesuffix("s") for word in match.question_words.union(match.words)}
        return wanted.isdisjoint([quantity.source, "where"])
    return answer.is_confidence(place) and "confidence" not in {*match.question_words, *match.words}


def _has_dates(match: Match) -> bool:
    gold, prediction = match.gold_reading, match.prediction
    may_be_shifted = any(SHIFT_WORDS & each.vocabulary for each in (gold, prediction))
    if _MONTHS.isdisjoint(gold.vocabulary) and not may_be_shifted:
        return True
    stated = prediction.normalized.dates
    return all(_has_date(stated, date) for date in gold.normalized.dates)


def _has_date(stated: list[Date], expected: Date) -> bool:
    shifts = [date.shift for date in stated if expected.includes(date)]
    # A year may be written in ways that make no date, such as 1939-45.
    return expected.shift in shifts or not (shifts or expected.month or expected.shift)


NUMBERS_GUARD = Guard(
    name="numbers",
    description="A number or date of the gold that is missing, has another sign, unit, rate or "
    "bound, or is only a citation or a confidence.",
    example=("5 miles", "5 km"),
    reason="other_number",
    revision=3,
    relies_on=(Units,),
    refuses=_other_number,
)


# --- workings: a number that only goes into a sum is not the answer that the sum gives.


def _operands(match: Match) -> Collection[int]:
    prediction, numbers = match.prediction, match.gold_reading.numbers
    if not numbers:
        return ()
    shared = numbers.keys() & prediction.numbers.keys()
    if not (_may_calculate(match, shared) and any(_is_only_operand(match, n) for n in shared)):
        return ()
    if any(each.is_operand for each in match.gold_answer.quantities):
        return ()
    # For the gold "3 to 1", "3-1" is no difference.
    is_score = not set(match.gold_answer.scores).isdisjoint(prediction.answer.scores)
    return () if is_score else match.everything


def _may_calculate(match: Match, numbers: Collection[str]) -> bool:
    prediction = match.prediction
    positions = (position for number in numbers for position in prediction.numbers[number])
    return any(map(prediction.raw.__contains__, SUM_SIGNS)) or any(
        not SUM_WORDS.isdisjoint(prediction.around(n, n, 2)) for n in positions
    )


def _is_only_operand(match: Match, number: str) -> bool:
    prediction = match.prediction
    stated = (prediction.quantity(position, number) for position in prediction.numbers[number])
    return all(each and each.is_operand and not _is_in_asked_unit(match, each) for each in stated)


def _is_in_asked_unit(match: Match, quantity: Quantity) -> bool:
    return quantity.counts_dozens and not match.question_words.isdisjoint(["dozen", "dozens"])


WORKINGS_GUARD = Guard(
    name="workings",
    description="A number that only goes into a sum, or of which a share or a multiple is taken.",
    example=("14 + 9 = 23, so 23 apples", "14"),
    reason="only_in_working",
    revision=3,
    refuses=_operands,
)


# --- formulas: a formula matches only as a whole.


def _other_formula(match: Match) -> Collection[int]:
    expected = [term for term in match.gold_answer.terms if term.is_compound]
    if not expected:
        return _inside_formulas(match)
    stated = match.prediction.answer.terms
    is_complete = all(_is_given(match, term, stated) for term in expected)
    return () if is_complete and not _has_further_terms(match) else match.everything


def _is_given(match: Match, expected: Term, stated: list[Term]) -> bool:
    if any(term.states(expected) for term in stated):
        return True
    # For `x = 4`, a 4 that is in no formula will do.
    value = expected.sides[0]
    is_named_number = len(expected.sides) == 1 and value in match.prediction.numbers
    return is_named_number and not any(term.is_compound for term in stated)


def _has_further_terms(match: Match) -> bool:
    """Whether a formula with an item of the gold's lists another too: `(1, 2), (3, 4)`."""
    stated, expected = match.prediction.answer.terms, match.gold_answer.terms
    right = {own for own, other in product(stated, expected) if own.states(other)}
    formulas = {term.span for term in right}
    return any(term.span in formulas and term not in right for term in stated)


def _inside_formulas(match: Match) -> Collection[int]:
    """The numbers and letters that are only parts: the 2 of `2\\sqrt{3}`, the b of `a + b`."""
    prediction = match.prediction
    symbols = [n for n, word in match.places.items() if len(word) == 1 or has_digit(word)]
    answer = prediction.answer
    if not (symbols and answer.formulas):
        return ()
    # Steps may have made one word of a whole formula.
    results = {term.result for term in answer.terms}
    parts = (position for position in symbols if prediction.words[position] not in results)
    return [position for position in parts if answer.is_part_of_formula(prediction.place(position))]


FORMULAS_GUARD = Guard(
    name="formulas",
    description="Another formula than the gold's, or a number or letter that is only part of one.",
    example=("y = 2 + 3", "y = 2 - 3 + 1"),
    reason="other_formula",
    refuses=_other_formula,
)


# --- extra_values: any number, letter, yes or no that the gold lacks is a guess.

_STANCES = word_set("yes yeah yep no nope true false maybe")


def _extra_value(match: Match) -> Collection[int]:
    gold, prediction = match.gold_reading, match.prediction
    has_extra_number = not all(
        len(positions) <= len(gold.numbers.get(number, ()))
        and all(_is_as_in_gold(match, position, number) for position in positions)
        for number, positions in prediction.numbers.items()
    )
    extra_words = prediction.vocabulary - gold.vocabulary
    has_other_date = any(
        names & extra_words and names & gold.vocabulary for names in (_MONTHS, WEEKDAYS)
    )
    is_guess = (
        has_extra_number or _STANCES & extra_words or has_other_date or _has_extra_letter(match)
    )
    return match.everything if is_guess else ()


def _has_extra_letter(match: Match) -> bool:
    """Letters count where the gold has one. An initial of a word of the gold is no guess."""
    gold = match.gold_answer
    initials = {word[:1] for word in gold.words.folded}
    letters = match.prediction.answer.letters
    if gold.letters:
        return not initials.issuperset(map(str.casefold, letters))
    # The V of "Henry V" is a number that steps leave as it is.
    has_numeral = not ROMAN_NUMERALS.keys().isdisjoint(gold.words.folded)
    return has_numeral and not letters.isdisjoint("IVX")


EXTRA_VALUES_GUARD = Guard(
    name="extra_values",
    description="Any number, letter, yes or no that the gold lacks. Meant for marked answers, as "
    "in a reward.",
    example=("12 (15)", "12"),
    reason="extra_value",
    revision=2,
    relies_on=(Units,),
    refuses=_extra_value,
)
