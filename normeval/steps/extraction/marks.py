"""Marked answers: those in a tag, a box or a JSON field, or after words such as `Answer:`.

The steps that read them share a base class, so that the last mark wins, whatever its kind.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.cues import DENIAL, MAYBE, NEGATION_AFTER, OR, WRONG, offers_rival
from normeval.language.numbers import DIGIT_GROUPS, PERCENT_WORD
from normeval.language.numerals import ENGLISH_SCALES
from normeval.language.withdrawals import withdrawal
from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.extraction.sums import result_of
from normeval.steps.registry import register_step
from normeval.steps.text.latex import plain_latex

_NUMBER = rf"[-+]?\.?{DIGIT_GROUPS}"
# Beside a repeated answer, any of these changes its meaning: "not 18", "18 million".
_ALTERS = rf"""(?ix)
    [\d%] | {DENIAL} | {NEGATION_AFTER} | {WRONG} | {OR} | {MAYBE}
  | \b(?: no | and | but | than | minus | negative | {"|".join(ENGLISH_SCALES)} | {PERCENT_WORD} )\b
"""
_WORDS_AROUND = 3


class Mark(NamedTuple):
    """A marked answer, which is empty if it was cut off, and where the mark ends."""

    answer: str
    end: int
    # False if it may not be meant as an answer, as in an aside. It then overrules no other mark.
    is_firm: bool = True


class MarkStep(LookAheadStep):
    """Keeps its last marked answer.

    If a later step finds a different answer after that mark, it passes on the text after the mark.
    If the model takes the answer back, it passes on the correction.
    """

    @abstractmethod
    def marks(self, text: str) -> Iterator[Mark]:
        """The answers that are marked in this step's way, from the last to the first."""

    def last_mark(self, text: str) -> Mark | None:
        return next(self.marks(text), None)

    def left_to_others(self, text: str) -> str:
        """The part of `text` in which marks of other kinds count."""
        return text

    def extract(self, text: str, later: ExtractionChain) -> str:
        mark = self.last_mark(text)
        return text if mark is None else standing_answer(text, mark, later)


def standing_answer(text: str, mark: Mark, later: ExtractionChain) -> str:
    """The answer of `mark`, or the text that overrules it."""
    answer, rest = result_of(mark.answer), text[mark.end :]
    if not rest.strip():
        return answer
    if any(not restates(rival.answer, answer) for rival in firm_marks(later, rest)):
        return rest.strip()
    end = mark.end
    while taken_back := withdrawal(text, end):
        end = taken_back.end()
    return answer if end == mark.end else text[end:].strip()


def firm_marks(chain: ExtractionChain, text: str) -> Iterator[Mark]:
    """The last mark of each kind that the chain reads, if it is firm."""
    for step, seen in mark_readers(chain, text):
        mark = step.last_mark(seen)
        if mark and mark.is_firm:
            yield mark


def mark_readers(chain: ExtractionChain, text: str) -> Iterator[tuple[MarkStep, str]]:
    """Each `MarkStep` of the chain, with the text that it would get if no other took an answer."""
    remaining = sum(isinstance(step, MarkStep) for step in chain.steps)
    for step, stage in zip(chain.steps, chain.stages, strict=True):
        if not remaining:
            return
        if isinstance(step, MarkStep):
            remaining -= 1
            yield step, text
            text = step.left_to_others(text)
        else:
            text = stage(text)


def restates(wording: str, answer: str) -> bool:
    """Whether `wording` only says `answer` again, as "She earns $18 a day" does with "18"."""
    wording, answer = _bare(wording), _bare(answer)
    before, found, after = wording.partition(answer) if answer else (wording, "", "")
    if not found or not (before or after):
        return wording == answer
    if re.match(r"[\w.−-]", before[-1:]) or re.match(r"[\w^/!²³-]", after):
        return False
    around = f"{before} {after}"
    if compiled(_ALTERS).search(around):
        return False
    # A word or two may make another name, as "New" does of "York". More make a sentence.
    return bool(compiled(_NUMBER).fullmatch(answer)) or len(around.split()) >= _WORDS_AROUND


def _bare(answer: str) -> str:
    plain = compiled(r",(?=\d{3}\b)").sub("", plain_latex(answer).casefold())
    return plain.strip("\"'“”*()。 ").rstrip("\"'”*). ").removeprefix("the ")


@register_step
class RequireOneAnswer(LookAheadStep):
    """Leave nothing, unless the steps that follow find exactly one marked answer.

    They say what a mark is: a tag, a box, a JSON field or a lead-in. The same answer may be marked
    more than once, but no "or" or "possibly" may follow it, and it may not be taken back.
    """

    name = "require_one_answer"
    revision = 3
    examples = (({}, "Oslo, with no mark"),)

    @property
    def only_extracts(self) -> bool:
        return True

    def extract(self, text: str, later: ExtractionChain) -> str:
        marks = []
        for step, seen in mark_readers(later, text):
            for mark in step.marks(seen):
                if offers_rival(seen, mark.end):
                    return ""
                marks.append(mark)
        return text if marks and _all_agree(marks, later(text), later) else ""


def _all_agree(marks: list[Mark], extracted: str, later: ExtractionChain) -> bool:
    """Whether each firm mark gives the `extracted` answer. If none is firm, all marks must."""
    deciding = [mark for mark in marks if mark.is_firm] or marks
    answers = {mark.answer for mark in deciding}
    return all(restates(later(result_of(answer)), extracted) for answer in answers)
