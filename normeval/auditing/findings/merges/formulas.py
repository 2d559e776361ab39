"""Formulas that differ in their operators or brackets, and that a step made equal."""

import re
from collections.abc import Iterator, Sequence

from normeval.auditing.findings.edits import Clue, Edit, skeleton
from normeval.auditing.findings.merges.marks import MOST_MARKS
from normeval.language.answer import Answer

_BRACKET = re.compile(r"\\?[][(){}]")
# Round, square or curly brackets around all of a formula.
_ENCLOSED = re.compile(r"\(([^()]*)\)|\[([^][]*)\]|\\\{([^{}]*)\\\}")
# (5) is 5 wherever it stands, but 1/(2x) is not 1/2x.
_NEEDLESS_BRACKETS = re.compile(r"(?<![^\W\d])\((\d+|[^\W\d])\)")
_SAME_OPERATORS = str.maketrans("×÷;", "*/,", " ")


def formula_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    sides = [_formulas(text) for text in edits[0].before]
    for side in (1, 0):
        for letters, own in sides[side].items():
            other = sides[1 - side].get(letters)
            if difference := _difference(own, other):
                code, message = difference
                yield Clue.quoting(code, _culprit(edits), message, *filter(None, (own, other)))


def _formulas(text: str) -> dict[str, str]:
    """Each formula by its letters and digits, which steps leave when they take its marks."""
    formulas = Answer(text).formulas[:MOST_MARKS]
    return {skeleton(own.notation): own.notation for own in formulas if not own.is_plain}


def _difference(own: str, other: str | None) -> tuple[str, str] | None:
    """A code and a message. `other` is None if the other side has no such formula."""
    ours = _compared(own)
    if other is None:
        is_grouped = _BRACKET.search(_unenclosed(ours))
        return ("notation-lost", "{} loses its brackets.") if is_grouped else None
    theirs = _compared(other)
    if theirs in (ours, _unenclosed(ours)) or ours == _unenclosed(theirs):
        return None
    if _BRACKET.sub("", ours) == _BRACKET.sub("", theirs):
        return "notation-lost", "{} and {} differ in their brackets."
    return "symbol-lost", "{} and {} differ in a sign or an operator."


def _compared(notation: str) -> str:
    return _NEEDLESS_BRACKETS.sub(r"\1", notation.casefold().translate(_SAME_OPERATORS))


def _unenclosed(formula: str) -> str:
    """A pair may well go without its brackets, unless they tell its two ends apart."""
    enclosed = _ENCLOSED.fullmatch(formula)
    return "".join(enclosed.groups("")) if enclosed else formula


def _culprit(edits: Sequence[Edit]) -> str:
    """The first step after which the two sides have the same marks."""
    return next((edit for edit in edits if len(set(map(_marks, edit.after))) == 1), edits[-1]).step


def _marks(text: str) -> str:
    return re.sub(r"[\w\s.]+", "", text)
