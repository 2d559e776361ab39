"""Guards for a detail that changes the answer: a number, a bound, a code or a drug."""

import re
from collections.abc import Collection, Iterator

from normeval.base.compiling import compiled
from normeval.language.dates import ERAS, MONTHS
from normeval.language.numbers import BOUNDS, DIGIT_GROUPS, has_digit
from normeval.language.opposites import rivals_in, with_plain_bounds
from normeval.language.words import STOP_WORDS, word_set
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import find_dates, in_digits, unit_symbols
from normeval.verdict.written import starts_with

# --- numbers: each number of the gold must be there, with no other sign, unit or bound, and each
# date.

# More currency signs would change verdicts, and so the digest of every policy with this guard.
_QUANTITY = rf"""(?x)
    ([{BOUNDS}]?) ((?<![\w%°])-)? ([$€£¥₹]?) ({DIGIT_GROUPS})
    (?= ( % | °[ ]?[cf]\b | [ ][^\W\d]++ )? )
"""
_PLURAL_UNIT = r" (year|week|day|month)s\b"
_SAME_MARK = ERAS | {"≤": "<", "≥": ">"}
# A number's bound and unit. Either may be empty.
Marks = tuple[str, str]


def _other_number(match: Match) -> Collection[int]:
    any_form = "number_forms" in match.tolerated
    gold = in_digits(match.gold) if any_form else match.gold
    if not has_digit(gold):
        return ()
    text = in_digits(match.prediction.text) if any_form else match.prediction.text
    if any_form:
        text, gold = (compiled(_PLURAL_UNIT).sub(r" \1", each) for each in (text, gold))
    if _has_numbers(text, gold) and _has_dates(match.prediction.text, match.gold):
        return ()
    return range(len(match.prediction.words))


def _has_numbers(text: str, gold: str) -> bool:
    expected: dict[str, set[Marks]] = {}
    for number, marks in map(_quantity, compiled(_QUANTITY).finditer(gold)):
        expected.setdefault(number, set()).add(marks)
    return all(
        any(_agree(form, stated) for stated in _marks_of(number, text) for form in forms)
        for number, forms in expected.items()
    )


def _marks_of(number: str, text: str) -> Iterator[Marks]:
    """The marks of each mention of `number`. Only words that hold its digits are read."""
    digits = number.lstrip("-")
    place = text.find(digits)
    while place >= 0:
        start, end = text.rfind(" ", 0, place) + 1, _word_end(text, place)
        for found in compiled(_QUANTITY).finditer(text, start, _word_end(text, end + 1)):
            stated, marks = _quantity(found)
            if stated == number and found.start() < end:
                yield marks
        place = text.find(digits, end)


def _word_end(text: str, place: int) -> int:
    end = text.find(" ", place)
    return end if end >= 0 else len(text)


def _quantity(found: re.Match[str]) -> tuple[str, Marks]:
    bound, sign, currency, digits, suffix = found.groups("")
    unit = suffix.replace(" ", "")
    unit = currency or (unit if unit in unit_symbols() else "")
    return sign + digits, (_SAME_MARK.get(bound, bound), _SAME_MARK.get(unit, unit))


def _agree(first: Marks, second: Marks) -> bool:
    return all(a == b or not (a and b) for a, b in zip(first, second, strict=True))


def _has_dates(text: str, gold: str) -> bool:
    if not any(month in gold for month in MONTHS):
        return True
    dates = find_dates(text)
    dates |= {date._replace(**{part: ""}) for date in dates for part in ("day", "year")}
    return all(date in dates for date in find_dates(gold) if date.month)


NUMBERS_GUARD = Guard(
    name="numbers",
    description="A prediction that lacks a number or date of the gold, or gives it another sign, "
    "unit or bound.",
    example=("5 miles", "5 km"),
    reason="other_number",
    refuses=_other_number,
)


# --- workings: a number that only goes into a sum is not the answer that the sum gives.

_OPERATOR = r"[-+*/×÷−x^]"
# What follows an operand: perhaps more of the sum, and then its result.
_REST_OF_SUM = rf"%?(?:[ )]*+{_OPERATOR}[ ($€£]*+[\d.,]++%?){{0,9}}[ )]*+=[ ]?[-$€£]*\d"


def _operands(match: Match) -> Collection[int]:
    prediction = match.prediction
    if "=" not in prediction.raw or "=" in match.raw_gold:
        return ()
    return [
        position
        for position, word in match.places.items()
        if word[:1].isdigit() and starts_with(_REST_OF_SUM, prediction.after(position))
        if prediction.before(position).rstrip(" $€£")[-1:] != "="
    ]


WORKINGS_GUARD = Guard(
    name="workings",
    description="A number that only goes into a sum.",
    example=("14 + 9 = 23, so 23 apples", "14"),
    reason="only_in_working",
    refuses=_operands,
)


# --- opposites: a word of the gold may be missing, but its opposite may not stand in its place.

_OPPOSITE_REACH = 3


def _beside_opposite(match: Match) -> Collection[int]:
    if not match.missing:
        return ()
    prediction = match.prediction
    # A bound is known by the number after it, which is part of the mention.
    spans = (
        slice(max(own.start - _OPPOSITE_REACH, 0), own.stop + _OPPOSITE_REACH)
        for own in match.mentions
    )
    near = {word for span in spans for word in with_plain_bounds(prediction.words[span])}
    gold = with_plain_bounds(match.words)
    near.difference_update(gold)
    said = near | (prediction.vocabulary & match.found)
    expected = set(gold) - match.found
    return match.places if any(rivals_in(said, word) & near for word in expected) else ()


OPPOSITES_GUARD = Guard(
    name="opposites",
    description="An opposite or exclusive word, or bound, in place of the gold's.",
    example=("less than 5", "more than 5"),
    reason="opposite",
    refuses=_beside_opposite,
)


# --- identifiers: letters and digits that are written as one name match only as a whole.

_IDENTIFIER = r"\b(?:[A-Za-z]+|[A-Z]+-)\d[A-Za-z\d]*"
# Pasted text has footnote numbers at the end of a clause, in rising order: "in Oslo12."
_FOOTNOTE = r"1?2?3?4?5?6?(?:[.,;:](?!\d)|[ ][a-z(]|\s*\Z)"


def _other_identifier(match: Match) -> Collection[int]:
    if _lacks_part_of_identifier(match):
        return match.places
    words = match.prediction.words
    if not any(has_digit("".join(words[n : n + 2])) for n in match.places):
        return ()
    return [mention[-1] for mention in match.mentions if _is_part_of_identifier(match, mention)]


def _lacks_part_of_identifier(match: Match) -> bool:
    if not (match.missing and has_digit(match.raw_gold)):
        return False
    said = "".join(match.found)
    for name in compiled(_IDENTIFIER).findall(match.raw_gold):
        letters = name.casefold().replace("-", "")
        if any(word in letters and word not in said for word in match.missing):
            return True
    return False


def _is_part_of_identifier(match: Match, mention: range) -> bool:
    prediction = match.prediction
    if match.places[mention[0]].isdigit():
        # In "CDK4" the 4 is no number.
        start = prediction.offset(mention[0]) or 0
        return len(mention) == 1 and prediction.written.text[start - 1 : start].isupper()
    is_numbered = prediction.word_at(mention.stop)[:1].isdigit()
    if not is_numbered or prediction.between(mention[-1], mention.stop) != "":
        return False
    # Where no other word has a footnote, a symbol's digit is its own: BRCA1.
    is_symbol = prediction.words[mention[-1]].upper() in prediction.raw
    is_symbol = is_symbol and not compiled(r"[a-z]{4}[1-6]\b").search(prediction.raw)
    return is_symbol or not compiled(_FOOTNOTE).match(prediction.after(mention[-1]))


IDENTIFIERS_GUARD = Guard(
    name="identifiers",
    description="Part of a name made of letters and digits, such as a gene or a model.",
    example=("The gene is CDK4.", "TLR4"),
    reason="other_identifier",
    refuses=_other_identifier,
)


# --- doses: a dose is the gold's only if the prediction gives it for the gold's drug, or for none.

_DOSE_UNITS = word_set("mg mcg μg µg ug g ml iu units mmol meq")
# Words that stand beside a dose and name no drug.
_NO_DRUG = STOP_WORDS | word_set(
    "dose doses dosage take takes give given start use about around approximately up per kg each "
    "every hours h day daily weekly times tablet tablets oral orally by mouth po iv im intravenous "
    "intravenously intramuscularly subcutaneously"
)


def _other_drug(match: Match) -> Collection[int]:
    if not match.missing or _DOSE_UNITS.isdisjoint(match.words):
        return ()
    missing_drugs = _drug_words(match.missing)
    if not missing_drugs or match.question_words.issuperset(missing_drugs):
        return ()
    if _drug_words(match.found):
        return ()
    beside = [
        word
        for mention in match.mentions
        for word in match.prediction.around(mention[0], mention[-1], 2)
    ]
    return match.places if _drug_words(beside) else ()


def _drug_words(words: Collection[str]) -> set[str]:
    return set(filter(str.isalpha, words)) - _NO_DRUG - _DOSE_UNITS


DOSES_GUARD = Guard(
    name="doses",
    description="The gold's dose of another drug.",
    example=("ibuprofen 200 mg", "aspirin 200 mg"),
    reason="other_drug",
    refuses=_other_drug,
)
