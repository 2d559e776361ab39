"""Tags, in the many ways that models write them, and the answers between them."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import Annotated, NamedTuple

from pydantic import Field

from normeval.steps.engine.shortcuts import matches_from
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step

TagName = Annotated[str, Field(pattern=r"^[\w:.-]+$")]
TAG_NAMES = "Tag names, without brackets. Their case is ignored."

_TAG = r"""(?x)
    < (?P<slash>/?) (?P<name>[\w:.-]++) (?: \s[^<>=]*+=[^<>]*+ | =[^<>\s]*+ | \s*+ ) >
  | <[|｜] (?P<token> /?[\w▁]++ ) [|｜]>
  | ◁ (?P<triangle> /?\w++ ) ▷
  | \[ (?P<square> /?[A-Za-z_]++ ) \]
"""
# With no closer, any other word in square brackets is a heading or an insertion: "he [thought] so".
_SQUARE_TOKENS = ("THINK", "TOOL", "ANSWER", "FINAL")
# What follows a tag that the text only mentions: "I need no <think> tags".
_MENTIONS = (" tags", " tag ", " tag.", " tool ", " tool.")
# A prefix, a suffix, and whether a token that has them closes its block.
_AFFIXES = (
    *((f"{word}_", "", False) for word in ("begin_of", "start_of", "begin", "start")),
    *((prefix, "", True) for prefix in ("end_of_", "end_", "/")),
    ("", "_begin", False),
    ("", "_start", False),
    ("", "_end", True),
)


class Tag(NamedTuple):
    name: str
    closes: bool
    start: int
    end: int


def may_hold_tag(text: str) -> bool:
    return "<" in text or "[" in text or "◁" in text


def find_tags(text: str, names: Container[str]) -> Iterator[Tag]:
    """`<name>`, `<vendor:name>`, `[NAME]`, `◁name▷`, `<|begin_of_name|>` and their closers."""
    has_square_closer = "[/" in text
    for found in matches_from("<[◁", _TAG, text):
        square = found["square"]
        if square and not (has_square_closer or square.startswith(_SQUARE_TOKENS)):
            continue
        name, closes = _read_tag(found, names)
        if name in names and not _is_mentioned(text, *found.span()):
            yield Tag(name, closes, *found.span())


def _read_tag(found: re.Match[str], names: Container[str]) -> tuple[str, bool]:
    """The tag's name, and whether it closes a block."""
    if found["name"]:
        name = found["name"].lower()
        without_vendor = name.rpartition(":")[2]
        return name if name in names else without_vendor, bool(found["slash"])
    word = found["token"] or found["triangle"] or found["square"]
    return _without_affixes(word.lower().replace("▁", "_"))


def _is_mentioned(text: str, start: int, end: int) -> bool:
    if text[start - 1 : start] == text[end : end + 1] == "`":
        return True
    return text[start - 1 : start] == " " and text.startswith(_MENTIONS, end)


def _without_affixes(word: str) -> tuple[str, bool]:
    for prefix, suffix, closes in _AFFIXES:
        if word.startswith(prefix) and word.endswith(suffix):
            return word.removeprefix(prefix).removesuffix(suffix), closes
    return word, False


def without_blocks(
    text: str, tags: Iterable[Tag], spared: Callable[[str, str], str] = lambda name, block: ""
) -> str:
    """What lies outside the blocks, and the part of each that is `spared`.

    An unclosed block runs to the end. A closer alone ends a block that the prompt opened.
    """
    kept: list[str] = []
    start, open_name = 0, None
    for tag in tags:
        if open_name is None and not tag.closes:
            kept.append(text[start : tag.start])
            start, open_name = tag.start, tag.name
        elif tag.closes and open_name in (None, tag.name):
            if open_name is None:
                kept.clear()
            else:
                kept.append(spared(open_name, text[start : tag.end]))
            start, open_name = tag.end, None
    if open_name is None and not start:
        return text
    kept.append(text[start:] if open_name is None else spared(open_name, text[start:]))
    return "\n".join(filter(None, map(str.strip, kept)))


# A pair around these repeats the instruction: "between <answer> and </answer>".
_PLACEHOLDERS = (" and ", "...", " ... ", "…")


@register_step
class ExtractTag(MarkStep):
    """Keep what the last `<answer>...</answer>` holds.

    One tag is enough: a stop sequence may have cut the closing tag, or the prompt may have
    supplied the opening one. `[ANSWER]` and `<|begin_of_answer|>` are the same tag.
    """

    name = "extract_tag"
    revision = 4
    examples = (
        ({}, "<answer>Bergen</answer> No: <answer>Oslo</answer>"),
        ({"tags": ["city"]}, "It is <city>Oslo"),
    )

    tags: tuple[TagName, ...] = Field(
        default=("answer", "final_answer", "final-answer", "finalanswer"),
        min_length=1,
        description=TAG_NAMES,
    )

    @cached_property
    def answer_tags(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.tags))

    def marks(self, text: str) -> Iterator[Mark]:
        if not may_hold_tag(text):
            return
        tags = list(find_tags(text, self.answer_tags))
        opened = list(_opened_answers(text, tags))
        if firm := [mark for mark in opened if mark.is_firm]:
            yield from reversed(firm)
        elif opened:
            yield Mark("", tags[-1].end, is_firm=False)
        elif tags and tags[0].closes:
            # The prompt supplied the opening tag.
            yield Mark(text[: tags[0].start].strip(), tags[0].end, is_firm=False)


def _opened_answers(text: str, tags: list[Tag]) -> Iterator[Mark]:
    """What follows each opening tag, up to the next tag. An empty pair is not firm."""
    for tag, following in zip_longest(tags, tags[1:]):
        content = text[tag.end : following.start if following else None]
        if tag.closes or content in _PLACEHOLDERS:
            continue
        answer = content.strip()
        if following is None:
            yield Mark(answer, len(text))
        elif following.closes:
            yield Mark(answer, following.end, is_firm=bool(answer))
        elif answer:
            yield Mark(answer, following.start)
