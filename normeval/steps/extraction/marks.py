"""What the steps that read a marked answer share, so that the last mark wins whatever its kind."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.engine.compiling import compiled
from normeval.steps.extraction.sums import result_of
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
# Beside the earlier answer, any of these makes another one of it.
_ALTERS = r"""(?ix)
    \d | n['’]t\b | % | \b(?: no | not | never | n?or | and | but | than | wrong | incorrect | minus
    | negative | hundred | thousand | [mb]illion | trillion | percent )\b
"""
_WORDS_AROUND = 3


class Mark(NamedTuple):
    """A marked answer, which is empty if it was cut off, and where the mark ends."""

    answer: str
    end: int
    # False for what may be no answer of its own, such as an aside. That overrules no other mark.
    is_firm: bool = True


class MarkStep(LookAheadStep):
    """Keeps its last marked answer, or else what follows it, if a later step finds one there."""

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
            for step, seen in as_seen_by(later, rest):
                rival = step.last_mark(seen)
                if rival and rival.is_firm and not restates(rival.answer, answer):
                    return rest.strip()
        return answer


def as_seen_by(chain: ExtractionChain, text: str) -> Iterator[tuple[MarkStep, str]]:
    """Each step that reads marks, with `text` as the steps of other kinds leave it for that one."""
    readers = [position for position, step in enumerate(chain.steps) if isinstance(step, MarkStep)]
    needed = chain.steps[: max(readers, default=-1) + 1]
    for step, stage in zip(needed, chain.stages, strict=False):
        if isinstance(step, MarkStep):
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
    is_number = compiled(_NUMBER).fullmatch(answer)
    return not compiled(_ALTERS).search(around) and bool(
        is_number or len(around.split()) >= _WORDS_AROUND
    )


def _bare(answer: str) -> str:
    plain = compiled(r",(?=\d{3}\b)").sub("", plain_latex(answer).casefold())
    return plain.strip("\"'“”*()。 ").rstrip("\"'”*). ").removeprefix("the ")
