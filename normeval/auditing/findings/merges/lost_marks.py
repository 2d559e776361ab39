"""The marks and brackets that the steps took from one side of a match, and not from the other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from normeval.auditing.findings.edits import Clue, Edit, Pair, only_spaced_apart, skeleton
from normeval.auditing.findings.merges.marks import (
    MeaningfulMark,
    in_one_spelling,
    lost_symbols,
)
from normeval.auditing.findings.merges.numbers import (
    digit_groups,
    lost_separators,
    lost_signs,
    negatives,
)
from normeval.language.answer import Answer
from normeval.language.currencies import CURRENCIES
from normeval.language.numbers import PERCENT_WORD
from normeval.language.words import APPROXIMATELY
from normeval.steps.values.accounting import negate_bracketed

_MESSAGES = {
    "decimal-lost": "{} loses its decimal separator.",
    "sign-lost": "{} loses its minus sign.",
    "digits-joined": "The digits of {} run together.",
    "symbol-lost": "{} loses a symbol.",
    "qualifier-lost": "{} loses a mark that qualifies its number.",
    "notation-lost": "{} loses part of its notation.",
    "separator-assumed": "The separator in {} can be read in two ways.",
    "thousands-assumed": "The comma in {} is read as a thousands separator.",
}
# The words that say what a mark says.
_IN_WORDS = {
    "%": PERCENT_WORD + "(?:age)?",
    "°": "deg(?:rees?)?",
    "-": "minus|negative|below zero|neg",
    "+": "plus|positive|pos|(?:more|older|greater) than|over|at least|or (?:more|older|above)",
    ">": "(?:more|older|greater) than|over|above|exceed(?:s|ing)?",
    "<": "(?:less|fewer|younger) than|under|below",
    "~": APPROXIMATELY,
    "#": "sharp",
    "'": "f(?:ee|oo)?t|prime|min(?:utes?)?",
    '"': "inch(?:es)?|sec(?:onds?)?",
} | {
    # Beside a sign, the first word of a name is enough: "pounds".
    currency.signs[0]: f"{currency.code}|{currency.names[0].split()[0]}s?"
    for currency in CURRENCIES.values()
    if currency.signs and len(currency.signs[0]) == 1
}

_Losses = list[tuple[MeaningfulMark, str]]

_BRACKET = re.compile(r"[][(){}]")


def lost_marks(before: str, after: str) -> list[MeaningfulMark]:
    """The marks that a step deleted. One that it wrote another way is not lost."""
    before, after = in_one_spelling(before), in_one_spelling(after)
    if before.replace(" ", "") == after.replace(" ", "") and len(before) <= len(after):
        return []
    lost = [*lost_separators(before, after), *lost_signs(before, after)]
    if not set(after) - set(before) - {" "}:
        lost += lost_symbols(before, after)
    return lost


def mark_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    """The losses that one side suffered and the other did not."""
    ours, theirs = (
        [
            (mark, edit.step)
            for edit in edits
            for mark in lost_marks(edit.before[side], edit.after[side])
        ]
        for side in (0, 1)
    )
    unmatched = [_unmatched(ours, theirs), _unmatched(theirs, ours)]
    if only_spaced_apart(edits[0].before):
        unmatched = [[loss for loss in side if " " in loss[0].key] for side in unmatched]
    elif not any(unmatched) and _operators(ours) != _operators(theirs):
        unmatched = [[loss for loss in ours if loss[0].code == "symbol-lost"], []]
    given = edits[0].before
    unmatched = [
        [loss for loss in unmatched[side] if _matters(loss[0], given, given[1 - side])]
        for side in (0, 1)
    ]
    # The same digits, with another separator between them, may well be the same number.
    groups = [{digit_groups(mark) for mark, _ in side} for side in unmatched]
    for mark, step in unmatched[1] + unmatched[0]:
        is_same_groups = digit_groups(mark) in groups[0] & groups[1] - {()}
        code = "separator-assumed" if is_same_groups else mark.code
        yield Clue.quoting(code, step, _MESSAGES[code], mark.text)


def _unmatched(ours: _Losses, theirs: _Losses) -> _Losses:
    extra = Counter(mark.key for mark, _ in ours) - Counter(mark.key for mark, _ in theirs)
    return [loss for loss in ours if loss[0].key in extra]


def _operators(losses: _Losses) -> list[str]:
    return [mark.key for mark, _ in losses if mark.code == "symbol-lost"]


def _matters(mark: MeaningfulMark, given: Pair, other: str) -> bool:
    """Not if it is part of a name, nor if the other side says it in words or brackets."""
    if mark.needs_lower_case:
        letters = skeleton(mark.text)
        words = (word for text in given for word in text.split() if word != word.lower())
        return all(skeleton(word) != letters for word in words)
    if mark.code == "sign-lost" and skeleton(mark.key) in _negative_by_brackets(other):
        return False
    if (
        mark.key == "/"
        and mark.code == "notation-lost"
        and any(map(_has_address_ending_in_slash, given))
    ):
        return False
    in_words = _IN_WORDS.get(mark.key[:1])
    return not (in_words and re.search(rf"\b(?:{in_words})\b", other, re.IGNORECASE))


def _has_address_ending_in_slash(text: str) -> bool:
    addresses = (own for own in Answer(text).identifiers if own.kind == "web")
    return any(text[address.end - 1] == "/" for address in addresses)


def _negative_by_brackets(text: str) -> Iterator[str]:
    """The digits of `($5)` or `(5)%`."""
    answer = Answer(text)
    for number in (quantity.number for quantity in answer.quantities):
        if number.value < 0 and "-" not in text[number.start : number.end]:
            yield skeleton(answer.at(number.digits))


def bracket_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    given = edits[0].before
    for side in (1, 0):
        step = next((e.step for e in edits if _count(e.after[side]) < _count(e.before[side])), None)
        if step is None:
            continue
        own, other = given[side], given[1 - side]
        for amount in _bracketed(own, other, edits[-1].after[side]):
            message = "The brackets around {} may stand for a minus sign."
            yield Clue.quoting("brackets-lost", step, message, amount)


def _count(text: str) -> int:
    return len(_BRACKET.findall(text))


def _bracketed(own: str, other: str, final: str) -> list[str]:
    """The amounts that only brackets make negative, and only on this side."""
    ours, theirs = (negatives(negate_bracketed(text, stated_too=True)) for text in (own, other))
    if negatives(final).total() >= ours.total():
        return []
    signed = {skeleton(amount) for amount in theirs + negatives(own)}
    signed.update(_years_and_items(negate_bracketed(own)))
    return [amount for amount in ours if skeleton(amount) not in signed]


def _years_and_items(text: str) -> Iterator[str]:
    """The digits of `(1984)` and `(3)`, which are no amounts."""
    answer = Answer(text)
    for quantity in answer.quantities:
        digits = answer.at(quantity.number.digits)
        if f"({digits})" in text and (quantity.could_be_year or len(digits) == 1):
            yield digits
