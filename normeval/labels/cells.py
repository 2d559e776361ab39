"""Whether a cell of a label sheet is a given text, after what a spreadsheet may have done to it.

A spreadsheet rewrites a cell that looks like a number, a date or a truth value, and loses the
characters that its encoding lacks. Each of these keeps enough to tell most texts apart.
"""

import re
from decimal import Decimal
from unicodedata import normalize

from normeval.language.dates import MONTHS

_NUMBER = re.compile(
    r"(?P<before>[-+(]?[$€£¥]?[-+]? ?)(?P<digits>[\d.,' ]*\d[.,]?)(?P<power>[eE][-+]?\d{1,3})?"
    r"(?P<after> ?[%$€£¥]?\)?)"
)
# A cell in the General format shows a long number rounded to this many digits, or to more.
_DIGITS_SHOWN = 9
_DATE_PART = re.compile(r"\d+|[^\W\d]+")
# The forms in which spreadsheets write dates and times: 02-Jan, Jan-24, 1/2/2024, 03:15:00.
_SAVED_DATE = re.compile(
    r"\d{1,2}[-. /]+[^\W\d]{3,9}\.?(?:[-. /]+\d{2,4})?|[^\W\d]{3,9}\.?[-. /]+\d{2,4}"
    r"|(?:\d{1,4}[-./]\d{1,2}[-./]\d{1,4})?[ T]?(?:\d{1,3}:\d\d(?::\d\d)?(?: [AP]M)?)?"
)
_FORMULA_ERROR = re.compile(r"#[^\W\d]+[?!]|#DIV/0!|#N/A|Err:\d+")
_LONGEST_CONVERTED = 40
_LAST_DAY = 31
# Among a date's parts, a month that is named in another language than English.
_SOME_MONTH = -1


def plain(text: str) -> str:
    """Without what saving changes in any text: line ends, outer spaces and a guarding quote."""
    return " ".join(normalize("NFC", text).replace("_x000D_", "").split()).lstrip("' ")


def is_same_cell(text: str, cell: str) -> bool:
    """`cell` is from the sheet, and both have been made `plain`."""
    if text == cell:
        return True
    if text.startswith(("=", "+", "-", "@")) and _FORMULA_ERROR.fullmatch(cell):
        return True
    if max(len(text), len(cell)) > _LONGEST_CONVERTED:
        return False
    is_truth_value = text.lower() in ("true", "false") and text.lower() == cell.lower()
    return is_truth_value or _is_same_number(text, cell) or _is_same_date(text, cell)


def is_same_but_for_encoding(text: str, cell: str, encoding: str) -> bool:
    """A character that the encoding lacks is saved as ?, or as a letter that looks like it."""
    if len(text) != len(cell):
        return False
    return all(
        ours == theirs or (not ours.encode(encoding, "ignore") and _stands_for(theirs, ours))
        for ours, theirs in zip(text, cell, strict=True)
    )


def may_be_converted(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _SAVED_DATE.fullmatch(cell))


def _stands_for(saved: str, lost: str) -> bool:
    return saved == "?" or (saved.isalpha() and lost.isalpha()) or saved in normalize("NFKD", lost)


def _is_same_number(text: str, cell: str) -> bool:
    if len(set(re.findall("[$€£¥]", text + cell))) > 1:
        return False
    for saved in _values(cell):
        digits, exponent = saved.as_tuple()[1:]
        may_be_rounded = len(digits) >= _DIGITS_SHOWN or "e" in cell.lower()
        slack = Decimal(5).scaleb(int(exponent) - 1) if may_be_rounded else 0
        for value in _values(text):
            # A spreadsheet keeps 15 digits.
            if abs(value - saved) <= max(slack, abs(value).scaleb(-14)):
                return True
    return False


def _values(text: str) -> list[Decimal]:
    """What the text means with a decimal point, and with a decimal comma."""
    if not (number := _NUMBER.fullmatch(text)):
        return []
    sign = "-" if {"-", "("} & set(number["before"]) else ""
    values = []
    for point, group in (".,", ",."):
        whole, _, fraction = number["digits"].partition(point)
        is_whole = re.fullmatch(rf"\d*|\d{{1,3}}(?:[{group}' ]\d{{3}})+", whole)
        if is_whole and re.fullmatch(r"\d*", fraction):
            value = Decimal(
                f"{sign}{re.sub(r'[^0-9]', '', whole) or 0}.{fraction}{number['power'] or ''}"
            )
            values.append(value.scaleb(-2) if "%" in number["after"] else value)
    return values


def _is_same_date(text: str, cell: str) -> bool:
    """Every part of the text must be in the cell, which adds only what a spreadsheet fills in."""
    ours, theirs = _date_parts(text), _date_parts(cell, any_month=True)
    if len(ours) < 2 or not _SAVED_DATE.fullmatch(cell):
        return False
    # A date that keeps its form keeps the order of its parts.
    if re.sub(r"\d", "0", text) == re.sub(r"\d", "0", cell):
        return ours == theirs
    for part in ours:
        fitting = [own for own in _saved_forms(part) if own in theirs]
        if not fitting:
            return False
        theirs.remove(fitting[0])
    # The first of a month and the zeros of a time are filled in, and so is a year that is lacking.
    added = [own for own in theirs if own not in (0, 1)]
    has_year = any(part > _LAST_DAY for part in ours) and ":" not in text
    return len(added) <= (0 if has_year else 1)


def _saved_forms(part: int) -> list[int]:
    """A year may lose or gain its century, and a month may be named in any language."""
    if part >= 100:
        return [part, part % 100]
    return [part, 1900 + part, 2000 + part, *([_SOME_MONTH] if 1 <= part <= 12 else [])]


def _date_parts(text: str, any_month: bool = False) -> list[int]:
    """Its numbers, with those of months. Empty if it has another word, unless `any_month`."""
    parts: list[int] = []
    for word in _DATE_PART.findall(text.lower()):
        months = [n for n, name in enumerate(MONTHS, 1) if name.lower().startswith(word)]
        if word.isdecimal():
            parts.append(int(word))
        elif len(word) >= 3 and months:
            parts.append(months[0])
        elif word == "pm" and len(parts) >= 2:
            hour = -min(len(parts), text.count(":") + 1)
            parts[hour] = parts[hour] % 12 + 12
        elif word not in ("am", "t", "st", "nd", "rd", "th"):
            if not any_month:
                return []
            parts.append(_SOME_MONTH)
    return parts
