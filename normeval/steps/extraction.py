"""Parts of a model's output that tags, boxes or a pattern mark off. With no mark, text passes."""

import re
from collections import deque
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.patterns import PatternStep
from normeval.steps.registry import register_step

TagName = Annotated[str, Field(pattern=r"^[\w:.-]+$")]

# Neither text nor layout of LaTeX changes an answer; other commands do, and stay.
_LATEX_TEXT = r"\\(?:text(?:bf|it|rm|tt)?|math(?:bf|it|rm)|mbox)\s?\{([^{}]*+)\}"
_LATEX_SPACE = r"\\[ ,;:]|\\q?quad\b"


def _tag_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    """Opening and closing tags. The one group is the slash, or empty."""
    choices = "|".join(map(re.escape, names))
    return re.compile(rf"<(/?)(?:{choices})(?:\s[^<>=]*+=[^<>]*+|\s*+)>", re.IGNORECASE)


@register_step
class RemoveReasoning(Step):
    """Remove reasoning blocks such as `<think>...</think>`.

    A block that is never closed runs to the end of the text. A closing tag on its own ends a block
    that the prompt opened, so all that precedes it goes.
    """

    name = "remove_reasoning"
    examples = (
        ({}, "<think>Bergen?</think>Oslo"),
        ({}, "Not Bergen.</think> Oslo"),
        ({}, "<think>Perhaps Oslo, or"),
    )

    tags: tuple[TagName, ...] = Field(
        default=("think", "thinking", "thought", "reasoning", "reflection", "scratchpad"),
        min_length=1,
        description="Tag names, without brackets. Their case is ignored.",
    )

    def __call__(self, text: str) -> str:
        if "<" not in text:
            return text
        kept: list[str] = []
        start, open_tag = 0, None
        for tag in self._tags.finditer(text):
            closes, name = bool(tag[1]), tag[0].strip("</>").split()[0].lower()
            if open_tag is None and not closes:
                kept.append(text[start : tag.start()])
                open_tag = name
            elif closes and open_tag in (None, name):
                if open_tag is None:
                    kept.clear()
                start, open_tag = tag.end(), None
        if open_tag is None:
            if not start:
                return text
            kept.append(text[start:])
        return "\n".join(filter(None, map(str.strip, kept)))

    @cached_property
    def _tags(self) -> re.Pattern[str]:
        return _tag_pattern(self.tags)


@register_step
class ExtractTag(Step):
    """Keep what the last `<answer>...</answer>` holds.

    If there is no whole pair, one tag is enough: a stop sequence may have cut the closing tag, or
    the prompt may have supplied the opening one.
    """

    name = "extract_tag"
    examples = (
        ({}, "<answer>Bergen</answer> No: <answer>Oslo</answer>"),
        ({"tags": ["city"]}, "It is <city>Oslo"),
    )

    tags: tuple[TagName, ...] = Field(
        default=("answer", "final_answer"),
        min_length=1,
        description="Tag names, without brackets. Their case is ignored.",
    )

    def __call__(self, text: str) -> str:
        if "<" not in text:
            return text
        parts = self._tags.split(text)
        pieces, slashes = parts[::2], parts[1::2]
        if not slashes:
            return text
        between = zip(slashes, pieces[1:], slashes[1:], strict=False)
        paired = [piece.strip() for before, piece, after in between if after and not before]
        if paired:
            return next(filter(None, reversed(paired)), "")
        return pieces[0 if slashes[-1] else -1].strip()

    @cached_property
    def _tags(self) -> re.Pattern[str]:
        return _tag_pattern(self.tags)


@register_step
class ExtractBoxed(Step):
    """Keep what the last whole `\\boxed{...}` or `\\fbox{...}` holds, nested braces included.

    `\\text{...}`, LaTeX's spaces and its escapes, such as `\\%`, become plain text.
    """

    name = "extract_boxed"
    examples = (
        ({}, r"So it is $\boxed{\frac{1}{2}}$."),
        ({}, r"\boxed{12\,\text{km}}"),
    )

    def __call__(self, text: str) -> str:
        if "\\boxed" not in text and "\\fbox" not in text:
            return text
        # Where the content of each open brace starts, or None if the brace is not a box's.
        opened: list[int | None] = []
        last = slice(0, 0)
        for mark in re.finditer(r"(\\(?:boxed|fbox)\s*+\{\s*+)|\\[{}]|[{}]", text):
            if mark[1] or mark[0] == "{":
                opened.append(mark.end() if mark[1] else None)
            elif mark[0] == "}" and opened:
                start = opened.pop()
                # An empty box repeats the instruction, and the inner of two boxes is the answer.
                if start is not None and last.start < start < mark.start():
                    last = slice(start, mark.start())
        return plain_latex(text[last]) if last.stop else text


def plain_latex(formula: str) -> str:
    """`formula` without the commands that only typeset it."""
    for _ in range(2):  # As in \textbf{\text{Oslo}}.
        formula = re.sub(_LATEX_TEXT, r"\1", formula)
    formula = re.sub(r"(?<=\d)(?:\{,\}|,\\!|\\,)(?=\d{3}(?!\d))", ",", formula)
    formula = re.sub(_LATEX_SPACE, " ", formula.replace("{,}", ","))
    formula = re.sub(r"\\[dt]frac\b", r"\\frac", formula)
    formula = re.sub(r"\^(?:\\circ\b|\{\\circ\})", "°", formula)
    return re.sub(r"\\([%$&#_])", r"\1", formula).strip()


@register_step
class ExtractFirstLine(Step):
    """Keep the first line that is not blank.

    It suits few-shot completions. Chat models often put the answer on a later line.
    """

    name = "extract_first_line"
    examples = (({}, "\nOslo\nIt lies on a fjord."),)

    def __call__(self, text: str) -> str:
        lines = text.strip().splitlines()
        return lines[0].rstrip() if len(lines) > 1 else text


@register_step
class ExtractPattern(PatternStep):
    """Keep what a regular expression finds: its first group that took part, or the whole match."""

    name = "extract_pattern"
    examples = (
        ({"pattern": r"####\s*(.+)"}, "3 + 4 = 7\n#### 7"),
        ({"pattern": r"\b[A-D]\b", "occurrence": "first"}, "B, because C is too late"),
    )

    occurrence: Literal["first", "last"] = Field(
        default="last", description="Which match to keep, if there are several."
    )

    def __call__(self, text: str) -> str:
        matches = self.compiled.finditer(text, **self.time_limit)
        try:
            found = deque(islice(matches, 1 if self.occurrence == "first" else None), maxlen=1)
        except (TimeoutError, MemoryError):
            raise self.gave_up(text) from None
        if not found:
            return text
        parts: tuple[str | None, ...] = (*found[0].groups(), found[0][0])
        return next(part for part in parts if part is not None)
