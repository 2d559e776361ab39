"""The ways in which models write a named tag, and the blocks that such tags enclose."""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, NamedTuple

from pydantic import Field

from normeval.steps.engine.shortcuts import matches_from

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
# What follows a tag that is only spoken of.
_MENTIONS = (" tags", " tag ", " tag.", " tool ", " tool.")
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


def find_tags(text: str, names: Container[str]) -> Iterator[Tag]:
    """`<name>`, `<vendor:name>`, `[NAME]`, `◁name▷`, `<|begin_of_name|>` and their closers."""
    has_square_closer = "[/" in text
    for found in matches_from("<[◁", _TAG, text):
        if found["name"]:
            name, closes = found["name"].lower(), bool(found["slash"])
            if name not in names:
                name = name.rpartition(":")[2]
        else:
            word = found["token"] or found["triangle"] or found["square"]
            if found["square"] and not (has_square_closer or word.startswith(_SQUARE_TOKENS)):
                continue
            name, closes = _without_affixes(word.lower().replace("▁", "_"))
        if name in names and not _is_mentioned(text, *found.span()):
            yield Tag(name, closes, *found.span())


def _is_mentioned(text: str, start: int, end: int) -> bool:
    if text[start - 1 : start] == text[end : end + 1] == "`":
        return True
    return text[start - 1 : start] == " " and text.startswith(_MENTIONS, end)


def _without_affixes(word: str) -> tuple[str, bool]:
    for prefix, suffix, closes in _AFFIXES:
        if word.startswith(prefix) and word.endswith(suffix):
            return word.removeprefix(prefix).removesuffix(suffix), closes
    return word, False


def without_blocks(text: str, tags: Iterable[Tag]) -> str:
    """What lies outside the blocks.

    An unclosed block runs to the end. A closer alone ends a block that the prompt opened.
    """
    kept: list[str] = []
    start, open_name = 0, None
    for tag in tags:
        if open_name is None and not tag.closes:
            kept.append(text[start : tag.start])
            open_name = tag.name
        elif tag.closes and open_name in (None, tag.name):
            if open_name is None:
                kept.clear()
            start, open_name = tag.end, None
    if open_name is None:
        if not start:
            return text
        kept.append(text[start:])
    return "\n".join(filter(None, map(str.strip, kept)))
