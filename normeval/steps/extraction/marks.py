"""Marked answers: those in a tag, a box or a JSON field, or after words such as `Answer:`.

The steps that read them share a base class, so that the last mark wins, whatever its kind.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.registry import register_step
from normeval.steps.text.latex import plain_latex

# At the end of a text: its last clause denies or only supposes what comes next.
DOUBT = r"""(?ix)
    (?: \b(?:not|never|doubt|if|whether|unless|tempt\w+|some|might)\b | n['’]t ) [^.,;:\n]*+ \Z
"""
SECOND_THOUGHT = r"""(?ix)
    \b (?: wait | actually | mistake | correction | sorry | instead
         | (?:that|this|which) (?:[ ]is|[ ]was|['’]s) [ ] (?:wrong|incorrect) ) \b
"""

_NUMBER = r"[-+]?[\d.,/]++"
# Beside a repeated answer, any of these changes its meaning: "not 18", "18 million".
_ALTERS = r"""(?ix)
    \d | n['’]t\b | % | \b(?: no | not | never | n?or | and | but | than | wrong | incorrect | minus
    | negative | hundred | thousand | [mb]illion | trillion | percent )\b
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
        if mark is None:
            return text
        answer, rest = result_of(mark.answer), text[mark.end :]
        if rest.strip():
            for step, seen in mark_readers(later, rest):
                rival = step.last_mark(seen)
                if rival and rival.is_firm and not restates(rival.answer, answer):
                    return rest.strip()
        return answer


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


_ALTERNATIVE = r"(?i)\W{0,10}(?:or|maybe|perhaps|alternatively)\b"


@register_step
class RequireOneAnswer(LookAheadStep):
    """Leave nothing, unless the steps that follow find exactly one marked answer.

    They say what a mark is: a tag, a box, a JSON field or a lead-in. The same answer may be marked
    more than once, but no "or" may follow it.
    """

    name = "require_one_answer"
    examples = (({}, "Oslo, with no mark"),)

    @property
    def only_extracts(self) -> bool:
        return True

    def extract(self, text: str, later: ExtractionChain) -> str:
        marks = []
        for step, seen in mark_readers(later, text):
            for mark in step.marks(seen):
                if compiled(_ALTERNATIVE).match(seen, mark.end):
                    return ""
                marks.append(mark)
        return text if marks and _all_agree(marks, later(text), later) else ""


def _all_agree(marks: list[Mark], extracted: str, later: ExtractionChain) -> bool:
    """Whether each firm mark gives the `extracted` answer. If none is firm, all marks must."""
    deciding = [mark for mark in marks if mark.is_firm] or marks
    answers = {mark.answer for mark in deciding}
    return all(restates(later(result_of(answer)), extracted) for answer in answers)


# A worked sum, such as `14 + 9 = 23`, stands for its result.
_LONGEST_SUM = 400
_EQUALS = r"(?<![<>!=])[=＝≈](?![=>])"
_OPERATION = (
    r"[\d)%²³!][ ]?(?:[^\W\d]{2,}+[ ]?)?(?:[-+−–*×x·/÷^]|of[ ])[ ]?[-(\[$€£√]*+\.?\d|√\d|\d!"
)
# A letter on its own is an unknown, unless it is the x between two factors.
_UNKNOWN = r"(?<![^\W\d])(?!(?<=[\d)])x\d|(?<=[\d)] )x [\d($]|(?<=\d )[mgshL]\b)[^\W\d_](?![^\W\d])"
_RESULT = r"[-−]?[$€£¥]?[-−]?\.?\d[\d.,]*+(?:[ ]\d++)?(?:/\d++)?(?:[^\d=+*×]|\^[23])*+"
_SEVERAL = r"[,;]\s|\n|\b(?:or|and|not|but)\b"


def result_of(answer: str) -> str:
    """The result, if `answer` is one chain of arithmetic. Equations with unknowns stay whole."""
    if len(answer) > _LONGEST_SUM or not compiled(r"[=＝≈]|\\approx").search(answer):
        return answer
    plain = plain_latex(answer).replace("**", "")
    *sides, result = map(str.strip, compiled(_EQUALS).split(plain))
    if not sides or not compiled(_RESULT).fullmatch(result) or compiled(_SEVERAL).search(plain):
        return answer
    worked = next((side for side in reversed(sides) if compiled(_OPERATION).search(side)), "")
    return result if worked and not compiled(_UNKNOWN).search(worked) else answer
