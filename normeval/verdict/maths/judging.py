"""The verdict of the tolerance `equal_values`, and the vote that goes with it."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from normeval.base.compiling import compiled
from normeval.language.cues import OR
from normeval.language.maths.objects import (
    SET,
    Composite,
    MathObject,
    Scalar,
    TooLargeError,
    UnreadableError,
    assigned,
)
from normeval.language.maths.reading import readings
from normeval.language.numbers import PERCENT_WORD
from normeval.metrics.row import Row
from normeval.steps.extraction.boxes import ExtractBoxed
from normeval.steps.extraction.lead_ins import ExtractFinalAnswer
from normeval.steps.extraction.sums import result_of
from normeval.verdict.maths.algebra import UnprovedError, require_library
from normeval.verdict.maths.comparing import Comparer, real_value
from normeval.verdict.rule import Accept, Verdict

_SAME = "same_value"
_REASONS = {TooLargeError: "too_large", UnreadableError: "unreadable", UnprovedError: "unproved"}
_FAILURES = tuple(_REASONS)


def judge_by_value(rule: Accept, row: Row) -> Verdict:
    """Whether the answer equals any gold. If it does not, the first gold gives the reason."""
    require_library()
    if row.prediction in row.golds:
        return Verdict(True, "exact_match", row.raw_golds[row.golds.index(row.prediction)])
    comparer = Comparer(
        # By way of their text, so that 0.1 is a tenth.
        Fraction(str(rule.absolute_tolerance or 0)),
        Fraction(str(rule.relative_tolerance or 0)),
        ignores_percent_sign=bool(
            compiled(f"(?i){PERCENT_WORD}|percentage").search(row.question or "")
        ),
    )
    misses = []
    for gold in filter(str.strip, row.raw_golds):
        source = row.output or row.raw_prediction
        reason = _reason(comparer, row.raw_prediction, source, gold)
        if reason == "rounded" and (whole := _with_exact_value(row)):
            reason = _reason(comparer, whole, source, gold)
        if reason == _SAME:
            return Verdict(True, reason, gold)
        misses.append(Verdict(False, reason, gold))
    return misses[0]


def _with_exact_value(row: Row) -> str:
    """The marked answer, if it was `1/3 ≈ 0.33` and extraction has kept only the decimal."""
    marks = (step.last_mark(row.output) for step in (ExtractBoxed(), ExtractFinalAnswer()))
    last = max(filter(None, marks), key=lambda mark: mark.end, default=None)
    is_approximation = last and compiled(r"≈|\\approx").search(last.answer)
    is_its_result = last and result_of(last.answer) == row.raw_prediction
    return last.answer if last and is_approximation and is_its_result else ""


def representatives(answers: Iterable[str]) -> dict[str, str]:
    """For each answer, one that stands for all of its value. The order given has no effect."""
    chosen: list[str] = []
    standing_for = {}
    for answer in sorted(set(answers), key=lambda answer: (len(answer), answer)):
        equal = (other for other in chosen if _are_equal(answer, other))
        standing_for[answer] = next(equal, answer)
        if standing_for[answer] == answer:
            chosen.append(answer)
    return standing_for


def _are_equal(answer: str, other: str) -> bool:
    try:
        pairs = product(_readings(answer), _readings(other))
        return any(Comparer().same(*pair) for pair in pairs)
    except _FAILURES:
        return False


@lru_cache(maxsize=4096)
def _readings(text: str) -> list[MathObject]:
    return readings(text, source=text)


def _reason(comparer: Comparer, text: str, source: str, gold_text: str) -> str:
    try:
        answers = _readings(text) if text.isdecimal() else readings(text, source)
        golds = _readings(gold_text)
        if any(comparer.same(*pair) for pair in product(answers, golds)):
            return _SAME
        # "1/2 or 0.5" is one answer in two forms.
        forms = _listed(answers[0]) if " or " in text else ()
        if forms and all(comparer.same(form, golds[0]) for form in forms):
            return _SAME
    except _FAILURES as failure:
        return _REASONS[type(failure)]
    try:
        return _difference(comparer, text, answers[0], golds[0])
    except _FAILURES:
        return "other_value"


def _difference(comparer: Comparer, text: str, answer: MathObject, gold: MathObject) -> str:
    """How an answer that is not the gold comes closest to it."""
    if replace(comparer, ignores_units=True).same(answer, gold):
        return "other_unit"
    if replace(comparer, ignores_order=True).same(answer, gold):
        return "other_order"
    items, golds = _listed(answer), _listed(gold)
    if len(items) != len(golds):
        left = comparer.unmatched(items, golds)
        if not left and golds:
            return "hedged" if compiled(OR).search(text) else "several_guesses"
        if items and left == len(golds) - len(items):
            return "partial_list"
    match items, golds:
        case [Scalar() as one], [Scalar() as other] if _rounds(one, other) or _rounds(other, one):
            return "rounded"
    return "other_value"


def _listed(value: MathObject) -> tuple[MathObject, ...]:
    _, value = assigned(value)
    return value.items if isinstance(value, Composite) and value.kind == SET else (value,)


def _rounds(decimal: Scalar, exact: Scalar) -> bool:
    """Whether `decimal` is `exact` rounded or cut off."""
    written = compiled(r"-?\d*+\.(\d++)").fullmatch(decimal.notation)
    value = real_value(exact) if written else None
    if not written or value is None:
        return False
    return 0 < abs(Fraction(decimal.notation) - value) < Fraction(1, 10 ** len(written[1]))
