"""Answers in LaTeX's boxes, or between box tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step
from normeval.steps.text.latex import plain_latex, without_typesetting

_PART = r"""(?x)
    \\ (?: (?P<box> (?:boxed|fbox|framebox) \s*+ (?:\{\s*+|\Z) ) | [{}]
         | boxed [ ] (?P<bare> \d++(?:\.\d++)? | [A-Z]\b ) )
  | < (?: (?P<token> \|begin_of_box\|>\s*+ ) | (?P<end> \|end_of_box\|> ) )
  | \{ | \}
"""
_NEGATION = r"(?i)(?:\bnot|n['’]t(?: be)?|\brather than|\binstead of)[ $*]*+(?:\\\( ?)?\Z"
_LAYOUT = r"\\[()\[\]\\]|[$*]"
# All that may stand between the boxes of one answer: "$, $", " cm or x = ".
_JOINT = r"""(?ix)
    \s*+ (?: [^\W\d]++ [ ] (?=and\b|or\b) )?
    (?P<mark> [,;，、] )? \s*+
    (?P<word> (?:and|or|to|und|oder|et|ou|и|или)\b | [&/和或与] )?
    (?: [ ] (?:maybe|perhaps|possibly) )? \s*+ (?: [-•] [ ] )? (?: \w(?:_\{?\w\}?)? [ ]?=\s*+ )?
"""
_LONGEST_JOINT = 60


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
    """

    name = "extract_boxed"
    revision = 2
    examples = (
        ({}, r"So it is $\boxed{\frac{1}{2}}$."),
        ({}, r"\boxed{12\,\text{km}}"),
        ({}, r"The roots are \boxed{2} and \boxed{5}."),
    )

    def marks(self, text: str) -> Iterator[Mark]:
        if "box" not in text:
            return
        boxes = [box for box in _boxes(text) if not _is_negated(text, box)]
        while boxes:
            end = boxes[-1].end
            yield Mark(_pop_answer(text, boxes), end)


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


def _is_negated(text: str, box: _Box) -> bool:
    return bool(compiled(_NEGATION).search(text, max(box.start - 20, 0), box.start))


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
    return f"{',' if joint['mark'] else ''} {joint['word']} " if joint["word"] else ", "
