"""Brackets that mean something: around a negative amount, an interval or part of a formula."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from normeval.auditing.findings.edits import Clue, Edit, shown, skeleton
from normeval.auditing.findings.merges.marks import MOST_MARKS, in_one_spelling
from normeval.auditing.findings.merges.numbers import negatives
from normeval.steps.values.accounting import negate_bracketed

_BRACKET = re.compile(r"[][(){}]")
# A year, or an item of a list.
_NO_AMOUNT = re.compile(r"\((1\d{3}|20\d\d|\d)\)")
# An end of an interval holds a digit or a symbol, or is one letter.
_END = r"""\ ?(?: [a-zα-ω] | inf[a-z]{0,5}
    | (?=[a-z]{0,4}[^a-z\s,;)\]}]) (?: [^][(),;\s] | ,(?=\d{3}\b) | \ [-+]\  ){1,20} )\ ?"""
_INTERVAL = re.compile(rf"[][({{] {_END} [,;] {_END} [][)}}]", re.VERBOSE)
_TERM = r"(?:\d{1,3}(?:\.\d+)?[a-zα-ω]?|[a-zα-ω]|[a-dxy][b-dyz])"
# A term, or several, in brackets that an operator or another factor stands against.
_GROUP = re.compile(
    rf"""(?P<left> (?<=[a-z\d)]) | (?<=[-*/^]) | (?<=[*/^]\ ) )?
    \( (?P<terms> -?{_TERM} (?: \ ?[-+*/^]\ ?{_TERM} ){{0,9}} ) \)
    (?= (?P<right> \ ?[*/^] | [(!\d] | [a-z]\b ) | )""",
    re.VERBOSE,
)


def bracket_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    given = edits[0].before
    for side in (1, 0):
        step = next((e.step for e in edits if _count(e.after[side]) < _count(e.before[side])), None)
        if step is None:
            continue
        own, other = given[side], given[1 - side]
        for amount in _bracketed(own, other, edits[-1].after[side]):
            message = f"The brackets around {shown(amount)} may stand for a minus sign."
            yield Clue("brackets-lost", step, message)
        own, other = in_one_spelling(own), in_one_spelling(other)
        for text in (*_unlike_intervals(own, other), *_unlike_groups(own, other)):
            yield Clue("notation-lost", step, f"{shown(text)} loses its brackets.")


def _count(text: str) -> int:
    return len(_BRACKET.findall(text))


def _bracketed(own: str, other: str, final: str) -> list[str]:
    """The amounts that only brackets make negative, and only on this side."""
    ours, theirs = (negatives(negate_bracketed(text, stated_too=True)) for text in (own, other))
    if negatives(final).total() >= ours.total():
        return []
    signed = {skeleton(amount) for amount in theirs + negatives(own)}
    signed.update(_NO_AMOUNT.findall(negate_bracketed(own)))
    return [amount for amount in ours if skeleton(amount) not in signed]


def _unlike_intervals(own: str, other: str) -> Iterator[str]:
    """A pair may well go without its brackets, unless they tell its two ends apart."""
    theirs = {skeleton(text): text[0] + text[-1] for text in _INTERVAL.findall(other)}
    for text in islice(_INTERVAL.findall(own), MOST_MARKS):
        ends = text[0] + text[-1]
        if ends != theirs.get(skeleton(text), ends if ends in ("()", "[]", "{}") else ""):
            yield text


def _unlike_groups(own: str, other: str) -> Iterator[str]:
    theirs = {skeleton(group["terms"]) for group in _GROUP.finditer(other)}
    for group in islice(_GROUP.finditer(own), MOST_MARKS):
        is_operand = group["left"] is not None or group["right"]
        # (5) is 5 wherever it stands, but 1/(2x) is not 1/2x.
        is_compound = len(group["terms"]) > 1 and not group["terms"].isdigit()
        if is_operand and is_compound and skeleton(group["terms"]) not in theirs:
            yield group[0]
