"""Each number of the gold must be there, with no other sign, unit or bound, and each date."""

import re
from collections.abc import Collection, Iterator

from normeval.language.dates import ERAS, MONTHS
from normeval.language.numbers import BOUNDS, DIGIT_GROUPS, has_digit
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import find_dates, in_digits, unit_symbols

# More currency signs would change verdicts, and so the digest of every policy with this guard.
_QUANTITY = rf"""(?x)
    ([{BOUNDS}]?) ((?<![\w%°])-)? ([$€£¥₹]?) ({DIGIT_GROUPS})
    (?= ( % | °[ ]?[cf]\b | [ ][^\W\d]++ )? )
"""
_PLURAL_UNIT = r" (year|week|day|month)s\b"
_SAME_MARK = ERAS | {"≤": "<", "≥": ">"}
# A number's bound and unit. Either may be empty.
Marks = tuple[str, str]


def refuses(match: Match) -> Collection[int]:
    any_form = "number_forms" in match.rule.tolerate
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
