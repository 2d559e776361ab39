"""Changes of notation alone, which lose nothing however many marks they remove."""

import re
from functools import lru_cache

from normeval.auditing.findings.edits import Edit
from normeval.auditing.findings.merges.marks import MOST_MARKS
from normeval.language.answer import Answer
from normeval.steps.text.latex import plain_latex

_LATEX = re.compile(r"\\|[\^_]\{|\{,\}|\$[^$]+\$")
# Texts without any of these are left to the checks of single marks, which are quicker.
_TYPESET = re.compile(rf"{_LATEX.pattern}|[{{^·⋅∗×⩽⩾√≤≥±…]|sqrt")


def is_respelling(first: str, second: str) -> bool:
    r"""Whether the two say the same: `\frac{1}{2}` and `1/2`, or `3×10^4` and `30000`."""
    if first == second:
        return True
    is_typeset = _TYPESET.search(first) or _TYPESET.search(second)
    return bool(is_typeset) and _reading(first) == _reading(second)


def without_respelling(edit: Edit) -> Edit:
    """The edit with LaTeX as plain text, and with no change on a side that was only respelled."""
    after = _without_latex(edit.after[0]), _without_latex(edit.after[1])
    prediction, gold = (
        _without_latex(new if is_respelling(old, new) else old)
        for old, new in zip(edit.before, edit.after, strict=True)
    )
    return Edit(edit.step, (prediction, gold), after)


def is_in_shared_formula(word: str, text: str, other: str) -> bool:
    """Whether a word of `text` is part of a formula that `other` has too, in any notation."""
    theirs = {formula.notation for formula in Answer(other).formulas}
    start = text.find(word)
    return any(
        formula.start < start + len(word) and start < formula.end and formula.notation in theirs
        for formula in Answer(text).formulas
    )


def _without_latex(text: str) -> str:
    return (plain_latex(text) or text) if _LATEX.search(text) else text


@lru_cache(maxsize=2**10)
def _reading(text: str) -> str:
    """`text` with each formula in one notation, and each quantity as its value and unit."""
    text = _without_latex(text)
    for start, end, notation, _ in reversed(Answer(text).formulas[:MOST_MARKS]):
        text = text[:start] + notation + text[end:]
    answer, pieces, done = Answer(text), [], 0
    for quantity in answer.quantities[:MOST_MARKS]:
        number, measure = quantity.number, quantity.measure
        has_brackets = any(bracket in answer.at(quantity.span) for bracket in "()")
        if number.start >= done and not (has_brackets or number.denominator):
            value = (number.value, number.unit, measure.symbol, measure.per)
            pieces += [text[done : number.start], repr(value)]
            done = measure.end
    return "".join(pieces) + text[done:]
