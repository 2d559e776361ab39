"""Brackets that stand for a minus sign."""

import re

from normeval.base.compiling import compiled
from normeval.language.bracketed_amounts import BRACKETED_AMOUNT
from normeval.language.currencies import CURRENCY_MARK
from normeval.language.numerals import CARDINALS, ENGLISH_SCALES
from normeval.steps.base import Step
from normeval.steps.registry import register_step

_CURRENCY_AHEAD = rf"(?<![\w$])(?<!\d ){CURRENCY_MARK} ?$"
# After these a figure is what the sentence states, and no remark on the words before it.
_STATED = r"(?i)(?:^|[=:≈|]|\b(?:is|was|are|were|be|of|to|at|from|by|equals|about|approximately))"
_STATED += r"[\s*]*$"


@register_step
class AccountingNegatives(Step):
    """Write a figure in brackets as a negative, as accounts mean it.

    Without a currency, percent or scale outside the brackets, the figure must be the whole answer
    or follow a word such as `was`. So `assets ($5,308)` stays, as do years and `(1)` in a list.
    """

    name = "accounting_negatives"
    examples = (({}, "$(1,234), a change of (2.5%), in the year (2022)"),)

    def __call__(self, text: str) -> str:
        return negate_bracketed(text, stated_too=True)


def negate_bracketed(text: str, stated_too: bool = False) -> str:
    """`$(5)`, `(5)%` and `(5) million` are negative in any field, and `was (5)` in accounts."""
    if "(" not in text:
        return text
    pieces, done = [], 0
    for match in compiled(BRACKETED_AMOUNT).finditer(text):
        before = text[max(match.start() - 20, done) : match.start()]
        currency = compiled(_CURRENCY_AHEAD).search(before)
        # $(3)$ and $(3)^2$ are LaTeX.
        if currency and text.startswith(("$", "^", "("), match.end()):
            continue
        has_measure = match["outside"] is not None and not _is_repeated(before)
        if currency or has_measure or (stated_too and _is_stated(match)):
            ahead = currency[0] if currency else ""
            start = match.start() - len(ahead)
            sign = _minus_sign(text, start, before.removesuffix(ahead))
            figure = (ahead, match["currency"] or "", match["number"], match["inside"])
            pieces += [text[done:start], sign, *figure]
            done = match.end()
    return "".join(pieces) + text[done:]


def _minus_sign(text: str, start: int, before: str) -> str:
    """What to write ahead of the figure at `start`. It is nothing if a minus is already there."""
    if before.endswith(" -") or (start == 1 and text[0] == "-"):
        return ""
    return " -" if text[start - 1 : start].isalnum() else "-"


def _is_repeated(before: str) -> bool:
    """Contracts say "thirty (30) percent"."""
    word = re.split(r"[\s-]", before.rstrip().lower())[-1]
    return word in CARDINALS or word in ENGLISH_SCALES


def _is_stated(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    if not compiled(_STATED).search(text, max(start - 20, 0), start):
        return False
    if match["currency"] or match["inside"] or not match["number"].isdigit():
        return True
    is_year = re.fullmatch(r"(?:19|20)\d\d", match["number"])
    return not is_year and bool(compiled(r"\*{0,2}(?:[.,;\n]|\s{0,9}$)").match(text, end))
