"""Answers as maths datasets mark them: in a box, or after `####`."""

from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.cues import MAYBE, OR, is_denied
from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.lists import AND, COMMA
from normeval.language.notation import without_typesetting
from normeval.language.numbers import DIGIT_GROUPS
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step
from normeval.steps.text.latex import plain_latex

_PART = r"""(?x)
    \\ (?: (?P<box> (?:boxed|fbox|framebox) \s*+ (?:\{\s*+|\Z) ) | [{}]
         | boxed [ ] (?P<bare> \d++(?:\.\d++)? | [A-Z]\b ) )
  | < (?: (?P<token> \|begin_of_box\|>\s*+ ) | (?P<end> \|end_of_box\|> ) )
  | \{ | \}
"""
_LAYOUT = r"\\[()\[\]\\]|[$*]"
# All that may stand between the boxes of one answer: "$, $", " cm or x = ".
_JOINT = rf"""(?ix)
    \s*+ (?: [^\W\d]++ [ ] (?={AND}|{OR}) )?
    (?P<mark> {COMMA} | ; )? \s*+
    (?P<word> {AND} | {OR} | to\b | / )?
    (?: [ ]? (?P<doubt>{MAYBE}) )? \s*+ (?: [-•] [ ] )? (?: \w(?:_\{{?\w\}}?)? [ ]?=\s*+ )?
"""
_LONGEST_JOINT = 60

_HASH_LINE = r"(?m)####(?<![^\s.]####)(?!#)[ \t]*+(?:\r?\n)?(\S[^\n]{0,79}+)$"
_FIGURE = rf"[*\\]*+[-−]?[{CURRENCY_SIGNS}]?[-−]?\.?{DIGIT_GROUPS}(?:\\?%|[ ][a-z]++)?[.*$]*+"
_HEADING = r"(?m)^#{1,6}[ ]"
# A reply that was cut off may end in the heading of its next section.
_SECTION = r"""(?ix) \W*+ (?: \d++[.)][ ]\w | .*:\W*+\Z | (?:\w++[ ])? (?: step | answer | note
    | explanation | summary | conclusion | reasoning | solution | verification | check | source
    | reference | example | result | detail ) s?\b )
"""
_LONGEST_PHRASE = 5


class _Box(NamedTuple):
    start: int
    end: int
    # None if the box is never closed.
    content: str | None


@register_step
class ExtractBoxed(MarkStep):
    """Keep what the last `\\boxed{...}`, `\\fbox{...}` or `<|begin_of_box|>` holds.

    Boxes side by side are one answer. If the last box is cut off, nothing is left.
    `\\text{...}`, LaTeX's spaces and its escapes, such as `\\%`, become plain text.
    A line such as `#### 7` counts as a box, unless it may be a heading.
    """

    name = "extract_boxed"
    revision = 4
    examples = (
        ({}, r"So it is $\boxed{\frac{1}{2}}$."),
        ({}, r"\boxed{12\,\text{km}}"),
        ({}, r"The roots are \boxed{2} and \boxed{5}."),
        ({}, "3 + 4 = 7\n#### 7"),
    )

    def extract(self, text: str, later: ExtractionChain) -> str:
        may_hold_mark = "\\" in text or "<" in text or "#" in text
        return super().extract(text, later) if may_hold_mark else text

    def marks(self, text: str) -> Iterator[Mark]:
        marks = [*_box_marks(text), *_hash_marks(text)]
        return iter(sorted(marks, key=lambda mark: mark.end, reverse=True))


def _box_marks(text: str) -> Iterator[Mark]:
    if "box" not in text:
        return
    boxes = [box for box in _boxes(text) if not is_denied(text, box.start, box.end)]
    while boxes:
        end = boxes[-1].end
        yield Mark(_pop_answer(text, boxes), end)


def _hash_marks(text: str) -> Iterator[Mark]:
    """What follows `####`, where that is GSM8K's mark and not Markdown's."""
    if "####" not in text:
        return
    end_of_text = len(text.rstrip())
    lines = list(compiled(_HASH_LINE).finditer(text))
    figures = sum(bool(compiled(_FIGURE).fullmatch(line[1].strip())) for line in lines)
    headings = len(compiled(_HEADING).findall(text))
    for line in lines:
        answer, is_last = line[1].strip(), line.end() >= end_of_text
        if compiled(_FIGURE).fullmatch(answer):
            is_year = compiled(r"[12]\d{3}").fullmatch(answer)
            is_answer = is_last or (headings <= figures and not is_year)
        else:
            is_phrase = len(answer.split()) <= _LONGEST_PHRASE and "box" not in answer
            is_set_off = text.endswith(("\n\n", "\n\r\n"), 0, line.start())
            is_answer = is_last and is_phrase and headings <= 1 and not is_set_off
        if is_answer and not compiled(_SECTION).match(answer):
            yield Mark(answer, line.end())


def _pop_answer(text: str, boxes: list[_Box]) -> str:
    """Take the last box off the list, with those that are joined to it, and give their answer."""
    last = first = boxes.pop()
    if last.content is None:
        return ""
    parts, contents = [last.content], {last.content}
    while boxes and (content := boxes[-1].content) and (joint := _joint(text, boxes[-1], first)):
        first = boxes.pop()
        contents.add(content)
        parts += [joint, content]
    # The same box twice is one answer, and no list.
    return without_typesetting("".join(reversed(parts)) if len(contents) > 1 else last.content)


def _boxes(text: str) -> list[_Box]:
    """The boxes that hold no other box, in order."""
    # The span of each open brace that is a box's, and None for any other.
    opened: list[tuple[int, int] | None] = []
    boxes: list[_Box] = []

    def holds_a_box(opening: tuple[int, int]) -> bool:
        return bool(boxes) and boxes[-1].start > opening[0]

    for part in compiled(_PART).finditer(text):
        if part.lastgroup in ("box", "token"):
            opened.append(part.span())
        elif part["bare"]:
            boxes.append(_Box(*part.span(), part["bare"]))
        elif part[0] == "{":
            opened.append(None)
        elif part[0] == "}" or part["end"]:
            opening = opened.pop() if opened else None
            if opening is None or holds_a_box(opening):
                continue
            # An empty box repeats the instruction.
            if content := text[opening[1] : part.start()].rstrip():
                boxes.append(_Box(opening[0], part.end(), content))
    unclosed = next(filter(None, reversed(opened)), None)
    if unclosed and not holds_a_box(unclosed):
        boxes.append(_Box(*unclosed, None))
    return boxes


def _joint(text: str, first: _Box, second: _Box) -> str:
    """What joins two boxes into one answer, or nothing if they are apart."""
    if second.start - first.end > _LONGEST_JOINT:
        return ""
    between = plain_latex(compiled(_LAYOUT).sub("", text[first.end : second.start]) + " ")
    joint = compiled(_JOINT).fullmatch(between)
    if not joint:
        return ""
    if joint["word"] == "/":
        return "/"
    word = joint["word"] or joint["doubt"]
    return f"{',' if joint['mark'] else ''} {word} " if word else ", "
