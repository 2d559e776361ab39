"""Markdown's marks. Each also has a plain meaning, as in 2*3*4 or > 5, which must survive."""

import re

from normeval.base.compiling import compiled
from normeval.language.identifiers import find_citation_marks, has_raised_digit
from normeval.language.notation import FUNCTIONS
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import matches_from, remove_at_line_starts
from normeval.steps.registry import register_step

# A fence may stay open, as output is often cut short. Its first word names the language, unless
# nothing else is in the block. The repeats are bounded to keep the back-references linear.
_CODE = r"""(?mx)
    (?<!\S) (?P<fence> `{3,8}+(?!`) | ^~{3,8}+(?=[\w+\#.-]*+\r?\n) )
        (?: [ ]?[\w+\#.-]*+ [ \t\r]*+ \n (?!\s*+(?:(?P=fence)|\Z)) )?
        (?P<block> (?s:.*?) ) (?: (?P=fence) | \Z )
  | (?<![A-Za-z0-9=`\\]) (?P<ticks> `{1,3}+ ) (?!`)
        (?P<span> (?:(?!(?P=ticks)).)++ ) (?P=ticks) (?!`)
"""
_CODE_OR_EMPHASIS = _CODE + r"|(?P<run>\*++|_++)|\n[ \t\r]*+\n"
_LINK = r"(?<![\w\]])!?\[([^\[\]\n]++)\]\((?:https?://|www\.|/)(?:[^()\s]|\([^()\s]*+\))*+\)"
_STRUCK_OUT = r"~~(?<![\w~]~~)(?=[^\s~])[^~\n]++(?<!\s)~~(?![\w~])[ ]?"
_SCRIPT = r"<(su[pb])>(?:([-+−]?\d++|\d*+[-+−])|(?<=\d<sup>)(st|nd|rd|th))</\1>"
_SCRIPT_SIGNS = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
# These three open a line.
_RULE = r"[ ]{0,3}([-*_])\1\1++[ \t\r]*+$"
# Before a number, # and > and - mean rank, bound and sign. So they do before a term: - x^2.
_TERM = rf"""(?x: \(*+ (?: [\d\\√∞α-ω|{{] | [b-z]\b(?![.']\w|-\w\w) | a$
    | [a-z]{{1,2}} [ ]? [+/^_(*=\\] | a [ ]?-[ ]? \w\b
    | (?:{"|".join(sorted(FUNCTIONS))}|sqrt) [ (] (?![a-z]{{2}}) ) )"""
_LINE_MARK = (
    r"[ \t]*+(?:\#{2,6}[ ]++|"
    rf"(?:(?:[#*•]|[>-](?![ ]++{_TERM}))[ ]++(?![-+−.$€£]?\d))++)(?=\S)"
)
_LIST_MARK = r"[ \t]*+(?:[-*+•]|\d{1,2}[.)])[ ]++(?=\S)"


@register_step
class RemoveBackticks(Step):
    """Remove Markdown's code fences, with their language, and the backticks around inline code.

    A backtick without a partner stays, and so does a text that holds nothing else.
    """

    name = "remove_backticks"
    examples = (({}, "`len(x)`"), ({}, "```python\nx = 2*3*4\n```"))

    def __call__(self, text: str) -> str:
        if "`" not in text and "~~~" not in text:
            return text
        # Twice, so that code reads the same with and without a fence around it.
        return _unless_blank(_without_backticks(_without_backticks(text)), text)


@register_step
class RemoveMarkdown(Step):
    """Remove Markdown's emphasis, headings, quote and list marks, links and backticks.

    Footnotes, citation marks (`Milan [1]`) and text that is struck out go too, and
    `10<sup>3</sup>` becomes `10³`. Code keeps its content. Marks within a word or before a number
    or a term stay: `2*3*4`, `snake_case`, `__init__`, `#1`, `> 5`, `- x^2`. So does a text that
    holds nothing but marks.
    """

    name = "remove_markdown"
    revision = 3
    examples = (
        ({}, "## **Oslo**, in [Norway](https://example.org)"),
        ({}, "*Exactly* 2*3*4"),
    )

    def __call__(self, text: str) -> str:
        has_mark = any(map(text.__contains__, "\n*_`#>•[【~")) or has_raised_digit(text)
        if not (has_mark or text.lstrip().startswith("-")):
            return text
        plain = _without_emphasis(text) if "*" in text or "_" in text else text
        pieces, start = [], 0
        for code in matches_from("`~", _CODE, plain):
            pieces += [_without_layout(plain, start, code.start()), _content(code)]
            start = code.end()
        pieces.append(_without_layout(plain, start, len(plain)))
        return _unless_blank("".join(pieces), text)


def _unless_blank(result: str, text: str) -> str:
    return result if result.strip() else text


def _content(code: re.Match[str]) -> str:
    return code["span"] or code["block"].strip("\r\n")


def _without_backticks(text: str) -> str:
    return compiled(_CODE).sub(_content, text)


def _without_layout(text: str, start: int, end: int) -> str:
    # The letters stand in for the code on either side, so that its neighbours keep their places.
    before, after = "x" * (start > 0), "x" * (end < len(text))
    prose = before + text[start:end] + after
    prose = _without_citation_marks(prose)
    if "<" in prose:
        prose = compiled(_SCRIPT).sub(_in_small_signs, prose)
    if "](" in prose:
        prose = compiled(_LINK).sub(r"\1", prose)
    if "~" in prose:
        prose = compiled(_STRUCK_OUT).sub("", prose)
    prose, _ = remove_at_line_starts(_RULE, prose)
    listed, items = remove_at_line_starts(_LIST_MARK, prose)
    # One item is no list: "1. FC Köln".
    prose, _ = remove_at_line_starts(_LINE_MARK, listed if items > 1 else prose)
    return prose[len(before) : len(prose) - len(after)]


def _in_small_signs(script: re.Match[str]) -> str:
    return script[3] or script[2].translate(_SCRIPT_SIGNS[script[1]])


def _without_citation_marks(prose: str) -> str:
    edges = [edge for mark in find_citation_marks(prose) for edge in (mark.start, mark.end)]
    return _between(prose, edges) if edges else prose


def _between(text: str, edges: list[int]) -> str:
    """`text` without the spans that start and end at these places, in turn."""
    places = [0, *edges, len(text)]
    return "".join(text[start:end] for start, end in zip(places[::2], places[1::2], strict=True))


def _without_emphasis(text: str) -> str:
    openers: dict[str, re.Match[str]] = {}
    paired: list[tuple[int, int]] = []
    for mark in matches_from("`~*_\n", _CODE_OR_EMPHASIS, text):
        run = mark["run"]
        if not run:
            if mark[0].isspace():
                openers.clear()
        elif run in openers and _closes(text, openers[run], mark):
            paired += [openers.pop(run).span(), mark.span()]
        elif len(run) <= 3 and _opens(text, mark):
            openers[run] = mark
    return _between(text, [edge for span in sorted(paired) for edge in span])


def _neighbours(text: str, mark: re.Match[str]) -> tuple[str, str]:
    start, end = mark.span()
    return text[start - 1 : start] or " ", text[end : end + 1] or " "


def _separates_words(character: str) -> bool:
    # Chinese and Japanese put no space around emphasis.
    return not character.isalnum() or character >= "\u2e80"


def _opens(text: str, mark: re.Match[str]) -> bool:
    before, after = _neighbours(text, mark)
    return not after.isspace() and _separates_words(before) and before not in ")]}./\\^"


def _closes(text: str, opener: re.Match[str], mark: re.Match[str]) -> bool:
    before, after = _neighbours(text, mark)
    if mark[0] == "__" and compiled(r"[a-z_]{1,40}").fullmatch(text, opener.end(), mark.start()):
        return False  # One of Python's special names.
    return not before.isspace() and (_separates_words(after) or before == ":")
