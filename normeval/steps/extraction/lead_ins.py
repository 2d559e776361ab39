"""Words with which a model announces its answer."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.confidences import stated_confidences
from normeval.language.cues import HESITATION, NEGATION, OR, RIVAL, SUPPOSING, is_supposed
from normeval.language.notation import without_typesetting
from normeval.language.withdrawals import SECOND_THOUGHT, withdrawal
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.extraction.lead_in_wordings import ENGLISH, WORDINGS, NounFinder, Wording
from normeval.steps.extraction.marks import Mark, MarkStep, standing_answer
from normeval.steps.extraction.sums import result_of
from normeval.steps.registry import register_step

# After "the answer is", these talk about the answer without giving it.
_TALK = """
    neither based found stated supported well.known derived confirmed verified consistent
    correct incorrect wrong reasonable given provided shown mentioned obtained boxed rounded
    expressed unique unchanged
"""
# "The answer is not Oslo" gives none either, but "The answer is Never Land" does.
_DENIED = rf" (?![A-Z][a-z]){NEGATION} "
_SHORT_LEAD_IN = r"(?m)A(?:ssistant)?:(?=\s)"
_FINISH = r"(?m)^(?:Action(?: \d++)?: *+)?Finish\[([^\[\]\n]*+)\][ \t\r]*+$"
_FORMULA = r"\$\$?([^$]++)\$\$?\.?|\\[(\[]((?:(?!\\[)\]])[\s\S])++)\\[)\]]\.?"
_ASIDE = rf"""(?ix)
    (?:^|[.!?\n(]\s*+) (?: (?:for|had|otherwise|without|were)\b | {SUPPOSING} ) [^.!?\n]*+ \Z
"""
_DESCRIPTION = r"""(?x)
    (?: an? | the | in | on | at | from | within | as | to | what | also | only | quite | very
      | [a-z]+(?:ed|ly) ) [ ] [a-z]++
"""
_LONGEST_PHRASE = 5
# Characters to search ahead of a noun for the start of its lead-in.
_REACH = 60
# Characters to search ahead of a lead-in for a condition or a second thought.
_CONTEXT = 200
# A confidence opens or closes a reply, so a long one is searched only if its ends have one.
_ENDS = 150

# A rival or a second thought belongs to the answer.
_GOES_ON = rf"{RIVAL}|{HESITATION}(?![ ](?:for|about|if)\b)"
# A full stop before a capital, unless it follows an initial or a likely abbreviation; or a reason.
_SENTENCE_END = rf"""(?x)
    \. (?<!\b[^\W\d]\.) (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{{2}}\.) (?<!\bvs\.) (?<!\.\.)
    (?<!\b(?:Prof|Capt|Bros|Corp|Dept|Univ)\.)
    (?: [ ]++(?=[A-ZÀ-ÞА-Я\\<])(?!{_GOES_ON}) | \s*+\Z )
  | ,?[ ]because[ ]
  | (?:です|である|입니다|이다|[ ]है) (?:[.。।]|\Z) | [。।] (?!{OR}|{HESITATION}|不对) | ，因为
"""
# What goes with a stated confidence, before and after it.
_BEFORE_CONFIDENCE = " \t([（,，;|—–-"
_AFTER_CONFIDENCE = r"""(?x)
    (?: [ ](?:of|about|in)[ ](?:this|that|it|my)(?:[ ]answer)?\b | [ ]that\b )? [)\]）]?
"""


class _LeadIn(NamedTuple):
    start: int
    end: int
    # "The answer is", as against "Answer:".
    has_verb: bool = False
    is_final: bool = False


@register_step
class ExtractFinalAnswer(MarkStep):
    """Keep what follows the last lead-in, such as `Answer:`, `The answer is` or `答案：`.

    The answer ends with its line, or with its paragraph if it starts on a new line. After "is", or
    if it is a short phrase, it ends with its sentence. An aside, such as "For Sweden, the answer
    is", does not overrule an answer that came before. A stated confidence, such as `Confidence:
    90%`, is dropped, with or without a lead-in.
    """

    name = "extract_final_answer"
    revision = 4
    examples = (
        ({}, "Let me see.\nFinal answer: Oslo\nIt lies on a fjord."),
        ({}, "So the answer is St. Louis. I hope that helps."),
        ({}, "Réponse : 14 + 9 = 23"),
        ({"labels": ["Verdict"]}, "It rained.\nVerdict: no"),
    )

    labels: tuple[Annotated[str, Field(pattern=r"^[^\s:](?:[^:\n]*[^\s:])?$")], ...] = Field(
        default=(), description="More words that announce the answer, without their colon."
    )

    def extract(self, text: str, later: ExtractionChain) -> str:
        text = _without_confidence(text)
        mark = self.last_mark(text)
        if mark is None:
            return _without_dollars(text)
        # Twice, for "Final answer: The answer is Oslo".
        answer = _without_confidence(standing_answer(text, mark, later))
        inner = self.last_mark(answer)
        return result_of(inner.answer) if inner else answer

    def last_mark(self, text: str) -> Mark | None:
        lead_ins = self._lead_ins(text)
        if not lead_ins:
            may_hold_mark = ":" in text or "[" in text
            return next(_prompt_format_marks(text), None) if may_hold_mark else None
        last = _read(text, lead_ins[-1], len(text))
        if last.is_firm:
            return last
        labelled = [lead_in for lead_in in lead_ins if lead_in.is_final or not lead_in.has_verb]
        return _read(text, labelled[-1], len(text)) if labelled else last

    def marks(self, text: str) -> Iterator[Mark]:
        end = len(text)
        for lead_in in reversed(self._lead_ins(text)):
            if (mark := _read(text, lead_in, end)).answer:
                yield mark
            end = lead_in.start
        if end == len(text):
            yield from _prompt_format_marks(text)

    @cached_property
    def _nouns(self) -> NounFinder:
        return NounFinder((*WORDINGS, ENGLISH._replace(nouns=self.labels)))

    def _lead_ins(self, text: str) -> list[_LeadIn]:
        places = self._nouns.places(text)
        found = [lead_in for place in places if (lead_in := _lead_in_at(text, *place))]
        if not found:
            return []
        end = len(text.rstrip(" \t\r\n.…"))
        return sorted(lead_in for lead_in in found if lead_in.end < end)


def _without_confidence(text: str) -> str:
    """A text that holds nothing else stays: it may answer a question about confidence."""
    ends = text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    if not stated_confidences(ends):
        return text
    pieces, position = [], 0
    for start, end in stated_confidences(text):
        pieces.append(text[position:start].rstrip(_BEFORE_CONFIDENCE))
        tail = compiled(_AFTER_CONFIDENCE).match(text, end)
        position = tail.end() if tail else end
        if pieces[-1].endswith((".", "\n")) and text.startswith(".", position):
            position += 1
    rest = "".join([*pieces, text[position:]]).strip()
    return rest if compiled(r"\w").search(rest) else text


@cache
def _grammar(wording: Wording) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What may stand before the noun, and what must follow it."""
    gap, edge, verb_end = (" ", r"\b", r"(?=\s)") if wording.has_spaces else (" ?", "", "")
    before = (
        # Only at a clause's start, which rules out "I doubt the answer is" and "Wrong answer:".
        rf"(?:(?:^[^\w\n]{{0,8}}|[.!?,;:—)>$] {{1,2}}|[。！？，、；：،।>] ?"
        rf"|{edge}(?:{wording.openers}){gap})"
        rf"(?:(?:{wording.articles}){gap})?(?:(?:{wording.adjectives})[ _-]?){{0,2}}"
        r"|(?P<inline> (?<!wrong )(?<!incorrect )(?<!falsche )(?<!the )"
        r"(?:(?:the |my )?final[ _-]?)?))\Z"
    )
    after = (
        rf"(?:(?<=answer)s)?(?:{gap}(?:{wording.adjectives}))?(?: ?\([^()\n]{{1,30}}\)(?= ?:))?"
        rf"(?:(?P<verb>{gap}(?:{wording.verb}))(?: ?[:：]|{verb_end})"
        rf"(?! (?:{'|'.join(_TALK.split())})\b)"
        r"|(?P<colon>[ \u00a0\u202f]?[:：]|】[:：]?|(?<=_answer) ?=)| [-–—](?= )|[ \t\r]*+(?=\n))"
    )
    return re.compile(before, re.IGNORECASE | re.MULTILINE), re.compile(after, re.IGNORECASE)


def _lead_in_at(text: str, start: int, end: int, wording: Wording) -> _LeadIn | None:
    before, after = _grammar(wording)
    if not (tail := after.match(text, end)):
        return None
    if tail["verb"] and compiled(_DENIED).match(text, tail.end()):
        return None
    if not (head := before.search(text, max(start - _REACH, 0), start)):
        return None
    is_final = "final" in head[0].lower()
    if head["inline"] and not _counts_in_mid_sentence(start, tail, wording, is_final):
        return None
    is_title = text.endswith("The Answer", 0, end) and not text.startswith(" is", end)
    return None if is_title else _LeadIn(head.start(), tail.end(), bool(tail["verb"]), is_final)


def _counts_in_mid_sentence(
    start: int, tail: re.Match[str], wording: Wording, is_final: bool
) -> bool:
    """There a lead-in needs a capital and a colon, or else the word "final"."""
    text = tail.string
    if tail["colon"] and (text[start].isupper() or not wording.has_spaces):
        return True
    if is_supposed(text, start):
        return False
    return is_final and bool(tail["colon"] or tail["verb"])


def _read(text: str, lead_in: _LeadIn, end: int) -> Mark:
    rest = text[lead_in.end : end]
    answer = rest.partition("\n")[0].strip()
    if not answer or answer.endswith(",") or answer in ("$$", "\\["):
        answer = compiled(r"\n[ \t\r]*+\n").split(rest.strip(), maxsplit=1)[0].rstrip()
    if answer.endswith(":"):
        return Mark(rest.strip(), end)
    if taken_back := withdrawal(answer, 1):
        answer = answer[: taken_back.start() + 1].rstrip(" ,;(—–-")
    sentence = compiled(_SENTENCE_END).split(answer, maxsplit=1)[0] or answer
    is_phrase = len(result_of(sentence).split()) <= _LONGEST_PHRASE and "\n" not in answer
    if is_phrase or lead_in.has_verb:
        answer = sentence
    is_firm = lead_in.is_final or not lead_in.has_verb or _is_meant(text, lead_in, answer)
    return Mark(_without_dollars(answer), text.find(answer, lead_in.end) + len(answer), is_firm)


def _is_meant(text: str, lead_in: _LeadIn, answer: str) -> bool:
    """Whether "the answer is ..." gives an answer, and is no description or supposition."""
    before = text[max(lead_in.start - _CONTEXT, 0) : lead_in.start + 1]
    if compiled(SECOND_THOUGHT).search(before + text[lead_in.start + 1 : lead_in.end]):
        return True
    is_short = len(result_of(answer).split()) <= _LONGEST_PHRASE
    return is_short and not (
        compiled(_DESCRIPTION).match(answer) or compiled(_ASIDE).search(before)
    )


def _prompt_format_marks(text: str) -> Iterator[Mark]:
    """ReAct's `Finish[...]`, or the `A:` of a few-shot prompt."""
    if "[" in text and "Finish[" in text:
        for finish in reversed(list(compiled(_FINISH).finditer(text))):
            yield Mark(finish[1].strip(), finish.end())
    elif ":" in text and _has_short_lead_in(text):
        for label in compiled(_SHORT_LEAD_IN).finditer(text):
            start = label.start()
            if compiled(r"(?m)(?:^[ \t]*+|\? )\Z").search(text, max(start - _REACH, 0), start):
                if (mark := _read(text, _LeadIn(*label.span()), len(text))).answer:
                    yield mark._replace(is_firm=False)
                return


def _has_short_lead_in(text: str) -> bool:
    # Beside a "B:", an "A:" is one of several choices.
    return bool(compiled(_SHORT_LEAD_IN).search(text)) and not compiled(r"\bB:").search(text)


def _without_dollars(answer: str) -> str:
    """An answer that is one formula, without LaTeX's marks around it."""
    formula = answer.startswith(("$", "\\")) and compiled(_FORMULA).fullmatch(answer)
    return (formula and without_typesetting(formula[1] or formula[2])) or answer
