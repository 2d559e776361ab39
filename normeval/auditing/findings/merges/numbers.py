"""What a step can take from a number: its sign, or a separator between its digits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.merges.marks import MOST_MARKS, MeaningfulMark, in_one_spelling
from normeval.language.answer import Answer
from normeval.language.numbers import ENGLISH, Notation

# The audit does not know the data's locale, so it asks how each would read the digits.
_NOTATIONS = (ENGLISH, Notation("de", ",", "."), Notation("de_CH", ".", "'"))

# Digits and the marks between them, whether or not they are one number.
_MARKED_DIGITS = re.compile(r"(?:(?<![\w.])\.)?\d+(?:(?:[^\w\s]|_)\d+)*")
_SEPARATOR = re.compile(r"\D+")
# What may be one number, in a range, a fraction or a time.
_PART = re.compile(r"[\d.,']+")
_TELEPHONE = re.compile(r"(?=[\d-]{12})\d+(?:-\d+){2,}")
_ADJACENT_DIGITS = re.compile(r"(?<!\d)\d+(?: +(?!\d{3}(?!\d))\d+|[²³¹⁰⁴-⁹¼-¾₀-₉]+)")
# Between a sign and its digits, these may be a currency that the grammar does not know: -R50.
_SHORT_MARK = re.compile(r"(?<=-)(?:[^\W\d_]{1,2}|[^\x00-\x7f\w\s]) ?(?=\.?\d)")


def _readings(digits: str) -> set[tuple[str, str]]:
    """Each way to read the digits as one number: those before and after the decimal mark."""
    return set(filter(None, (notation.split(digits) for notation in _NOTATIONS)))


def _ungrouped(digits: str) -> str:
    """`1000-2000` for `1,000-2,000`. A part that may be read in two ways is read as English."""

    def without_thousands(part: re.Match[str]) -> str:
        readings = (notation.split(part[0]) for notation in _NOTATIONS)
        whole, decimals = next(filter(None, readings), (part[0], ""))
        return whole + part[0][-len(decimals) - 1 :] if decimals else whole

    return _PART.sub(without_thousands, digits)


def _is_decimal(digits: str) -> bool:
    # Zeros may lead, as in 01.5.
    readings = _readings(digits) or _readings(digits.lstrip("0"))
    return any(decimals for _, decimals in readings)


def lost_separators(before: str, after: str) -> Iterator[MeaningfulMark]:
    numbers = Counter(_MARKED_DIGITS.findall(before))
    if not numbers:
        return
    remaining = Counter(_MARKED_DIGITS.findall(after))
    gained = remaining - numbers
    new = {_SEPARATOR.sub("", number): number for number in gained}
    for number in numbers - remaining:
        groups = _SEPARATOR.split(number)
        digits = "".join(groups)
        is_joined = digits in new and len(new[digits]) < len(number)
        if len(_readings(number)) > 1:
            yield from _ambiguous(number, is_joined, remaining)
        elif is_joined and new[digits] != _ungrouped(number):
            yield from _joined(number)
        elif len(groups) == 2 and Counter(filter(None, groups)) <= gained:
            yield from _split(number)
    for match in islice(_ADJACENT_DIGITS.finditer(before), MOST_MARKS):
        folded = in_one_spelling(unicodedata.normalize("NFKC", match[0])).replace(" ", "")
        if folded in new.values():
            yield MeaningfulMark("digits-joined", match[0], match[0])


def negatives(text: str) -> Counter[str]:
    """The digits of the numbers and exponents with a minus sign. Zero is the same either way."""
    found: Counter[str] = Counter()
    if "-" not in text:
        return found
    # A step may have put the code of a currency in lower case.
    answer = Answer(_SHORT_MARK.sub("", text.upper()))
    for number in (quantity.number for quantity in answer.quantities):
        digits = number.digits
        if number.value and "-" in answer.text[number.start : digits.start]:
            found[answer.at(digits)] += 1
        exponent = answer.text[digits.end : number.end].partition("E-")[2]
        if exponent[:1].isdigit():
            found[_SEPARATOR.split(exponent)[0]] += 1
    return found


def digit_groups(mark: MeaningfulMark) -> tuple[str, ...]:
    is_separator = mark.code in ("decimal-lost", "digits-joined")
    return tuple(_SEPARATOR.split(mark.text)) if is_separator else ()


def lost_signs(before: str, after: str) -> Iterator[MeaningfulMark]:
    surviving = skeleton(after)
    # A step that adds letters may have spelt the sign out.
    if after.count("-") < before.count("-") and len(surviving) <= len(skeleton(before)):
        for number in islice(negatives(before) - negatives(after), MOST_MARKS):
            if skeleton(number) in surviving:
                yield MeaningfulMark("sign-lost", "-" + skeleton(number), "-" + number)


def _ambiguous(number: str, is_joined: bool, remaining: Counter[str]) -> Iterator[MeaningfulMark]:
    """`1,500` and `1.500` are 1500 in one country and 1.5 in the next."""
    trimmed = number.rstrip("0").rstrip(",")
    as_decimal = trimmed in remaining or trimmed.replace(",", ".") in remaining
    if "." in number and (is_joined or set(number.split(".")) <= remaining.keys()):
        yield MeaningfulMark("separator-assumed", number, number)
    elif is_joined:
        yield MeaningfulMark("thousands-assumed", number, number)
    elif "," in number and as_decimal and number[-3:] not in remaining:
        yield MeaningfulMark("separator-assumed", number, number)


def _joined(number: str) -> Iterator[MeaningfulMark]:
    key = _ungrouped(number)
    if _is_decimal(number):
        yield MeaningfulMark("decimal-lost", key.strip("0"), number)
    elif not key.isdigit() and not _TELEPHONE.fullmatch(key):
        # The parts of a date or a version may be set off by any one mark.
        groups = _SEPARATOR.split(key)
        yield MeaningfulMark("digits-joined", "/".join(groups) if len(groups) > 2 else key, number)


def _split(number: str) -> Iterator[MeaningfulMark]:
    """Two groups of digits whose separator became a space."""
    if _is_decimal(number):
        yield MeaningfulMark("decimal-lost", number.strip("0"), number)
    elif "/" in number or ":" in number:
        yield MeaningfulMark("notation-lost", number, number)
