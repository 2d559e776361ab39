"""The marks that the steps took from one side of a match, and not from the other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from normeval.auditing.findings.edits import Clue, Edit, Pair, only_spaced_apart, shown, skeleton
from normeval.auditing.findings.merges.marks import Mark, in_one_spelling
from normeval.auditing.findings.merges.numbers import digit_groups, lost_separators, lost_signs
from normeval.auditing.findings.merges.symbols import lost_symbols
from normeval.language.currencies import CURRENCIES
from normeval.language.numbers import PERCENT_WORD

_MESSAGES = {
    "decimal-lost": "{} loses its decimal separator.",
    "sign-lost": "{} loses its minus sign.",
    "digits-joined": "The digits of {} run together.",
    "symbol-lost": "{} loses a symbol.",
    "qualifier-lost": "{} loses a mark that qualifies its number.",
    "notation-lost": "{} loses part of its notation.",
    "separator-assumed": "The separator in {} can be read in two ways.",
    "thousands-assumed": "The comma in {} is taken to set off thousands.",
}
# The words that say what a mark says.
_IN_WORDS = {
    "%": PERCENT_WORD + "(?:age)?",
    "°": "deg(?:rees?)?",
    "-": "minus|negative|below zero|neg",
    "+": "plus|positive|pos|(?:more|older|greater) than|over|at least|or (?:more|older|above)",
    ">": "(?:more|older|greater) than|over|above|exceed(?:s|ing)?",
    "<": "(?:less|fewer|younger) than|under|below",
    "~": "about|around|roughly|approx(?:imately)?|nearly|circa",
    "#": "sharp",
    "'": "f(?:ee|oo)?t|prime|min(?:utes?)?",
    '"': "inch(?:es)?|sec(?:onds?)?",
} | {
    # Beside a sign, the first word of a name is enough: "pounds".
    currency.signs[0]: f"{currency.code}|{currency.names[0].split()[0]}s?"
    for currency in CURRENCIES.values()
    if currency.signs and len(currency.signs[0]) == 1
}

_Losses = list[tuple[Mark, str]]


def lost_marks(before: str, after: str) -> list[Mark]:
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
    # The same digits, parted by another separator, may well be the same number.
    groups = [{digit_groups(mark) for mark, _ in side} for side in unmatched]
    for mark, step in unmatched[1] + unmatched[0]:
        reparted = digit_groups(mark) in groups[0] & groups[1] - {()}
        code = "separator-assumed" if reparted else mark.code
        yield Clue(code, step, _MESSAGES[code].format(shown(mark.text)))


def _unmatched(ours: _Losses, theirs: _Losses) -> _Losses:
    extra = Counter(mark.key for mark, _ in ours) - Counter(mark.key for mark, _ in theirs)
    return [loss for loss in ours if loss[0].key in extra]


def _operators(losses: _Losses) -> list[str]:
    return [mark.key for mark, _ in losses if mark.code == "symbol-lost"]


def _matters(mark: Mark, given: Pair, other: str) -> bool:
    """Not if it is part of a name, nor if the other side says it in words."""
    if mark.needs_lower_case:
        letters = skeleton(mark.text)
        words = (word for text in given for word in text.split() if word != word.lower())
        return all(skeleton(word) != letters for word in words)
    in_words = _IN_WORDS.get(mark.key[:1])
    return not (in_words and re.search(rf"\b(?:{in_words})\b", other, re.IGNORECASE))
