"""What a step can take from a number: its sign, or a separator between its digits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.merges.marks import MOST_MARKS, MeaningfulMark, in_one_spelling
from normeval.language.currencies import CURRENCY_MARK

_NUMBER = re.compile(r"(?:(?<![\w.])\.)?\d+(?:(?:\}\{|[^\w\s]|_)\d+)*")
_SEPARATOR = re.compile(r"\D+")
_GROUPING = re.compile(r"(?<=\d)(?:[,'](?=(?:\d\d,)*\d{3}(?!\d))|\.(?=(?:\d{3}\.){0,5}\d{3},\d))")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"\d*\.\d+|\d+,\d\d?|0,\d+")
# Thousands set off by points, and telephone or catalogue numbers.
_ONLY_GROUPED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3}){2,}|(?=[\d-]{12})\d+(?:-\d+){2,}")
_SIGN = re.compile(
    rf"""(?: (?<![\w)\]%.-])(?<!\d[ ]) | (?<=\de) | (?<=utc|gmt) | (?<=\bc\.) ) -
    (?= (?: (?:{CURRENCY_MARK} | [^\W\d_]{{1,2}} | [^\x00-\x7f\w\s]) [ ]? )? (\.?\d[\d.,]*) )""",
    re.VERBOSE | re.IGNORECASE,
)
_RUN_ON_DIGITS = re.compile(r"(?<!\d)\d+(?: +(?!\d{3}(?!\d))\d+|[²³¹⁰⁴-⁹¼-¾₀-₉]+)")


def lost_separators(before: str, after: str) -> Iterator[MeaningfulMark]:
    numbers, remaining = Counter(_NUMBER.findall(before)), Counter(_NUMBER.findall(after))
    if not numbers:
        return
    gained = remaining - numbers
    new = {_SEPARATOR.sub("", number): number for number in gained}
    for number in numbers - remaining:
        groups = _SEPARATOR.split(number)
        digits = "".join(groups)
        joined = digits in new and len(new[digits]) < len(number)
        if _EITHER_WAY.fullmatch(number):
            yield from _ambiguous(number, joined, remaining)
        elif joined and new[digits] not in (_GROUPING.sub("", number), _without_points(number)):
            yield from _joined(number)
        elif len(groups) == 2 and Counter(filter(None, groups)) <= gained:
            yield from _parted(number)
    for match in islice(_RUN_ON_DIGITS.finditer(before), MOST_MARKS):
        folded = in_one_spelling(unicodedata.normalize("NFKC", match[0])).replace(" ", "")
        if folded in new.values():
            yield MeaningfulMark("digits-joined", match[0], match[0])


def _without_points(number: str) -> str:
    """1.234,567 without its thousands point, which `_GROUPING` alone would read the other way."""
    return number.replace(".", "") if re.fullmatch(r"[\d.]+,\d+", number) else number


def negatives(text: str) -> Counter[str]:
    """The numbers that have a minus sign, without it. Zero is the same either way."""
    return Counter(number.rstrip(".,") for number in _SIGN.findall(text) if number.strip("0.,"))


def digit_groups(mark: MeaningfulMark) -> tuple[str, ...]:
    parted = mark.code in ("decimal-lost", "digits-joined")
    return tuple(_SEPARATOR.split(mark.text)) if parted else ()


def lost_signs(before: str, after: str) -> Iterator[MeaningfulMark]:
    surviving = skeleton(after)
    # A step that adds letters may have spelt the sign out.
    if after.count("-") < before.count("-") and len(surviving) <= len(skeleton(before)):
        for number in islice(negatives(before) - negatives(after), MOST_MARKS):
            if skeleton(number) in surviving:
                yield MeaningfulMark("sign-lost", "-" + skeleton(number), "-" + number)


def _ambiguous(number: str, joined: bool, remaining: Counter[str]) -> Iterator[MeaningfulMark]:
    """`1,500` and `1.500` are 1500 in one country and 1.5 in the next."""
    trimmed = number.rstrip("0").rstrip(",")
    as_decimal = trimmed in remaining or trimmed.replace(",", ".") in remaining
    if "." in number and (joined or set(number.split(".")) <= remaining.keys()):
        yield MeaningfulMark("separator-assumed", number, number)
    elif joined:
        yield MeaningfulMark("thousands-assumed", number, number)
    elif "," in number and as_decimal and number[-3:] not in remaining:
        yield MeaningfulMark("separator-assumed", number, number)


def _joined(number: str) -> Iterator[MeaningfulMark]:
    key = _GROUPING.sub("", number)
    if _DECIMAL.fullmatch(key):
        yield MeaningfulMark("decimal-lost", key.strip("0"), number)
    elif not key.isdigit() and not _ONLY_GROUPED.fullmatch(key):
        # The parts of a date or a version may be set off by any one mark.
        groups = _SEPARATOR.split(key)
        yield MeaningfulMark("digits-joined", "/".join(groups) if len(groups) > 2 else key, number)


def _parted(number: str) -> Iterator[MeaningfulMark]:
    """Two groups of digits whose separator became a space."""
    if _DECIMAL.fullmatch(number):
        yield MeaningfulMark("decimal-lost", number.strip("0"), number)
    elif "/" in number or ":" in number:
        yield MeaningfulMark("notation-lost", number, number)
