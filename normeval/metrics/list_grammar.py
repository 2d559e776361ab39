"""A text as the items that it lists."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from normeval.base.compiling import compiled
from normeval.language.dates import MONTHS
from normeval.language.words import EXCLUSIONS, NEGATIONS, WEAK_NEGATIONS
from normeval.metrics.row import Spans

_MONTH = "|".join(month[:3] for month in MONTHS)
# Text in which a comma, a semicolon or `and` separates no items.
_WHOLE = rf"""
    \([^()\n]{{0,200}}\) | "[^"\n]{{1,200}}" | “[^“”\n]{{1,200}}”
  | (?<![\d,.])\d{{1,3}}(?:,\d{{3}})++(?!,?\d)                        # 1,500
  | (?<![\w,])(?:\d\d?|[NO])(?:,(?:\d\d?|[NO])){{1,5}}(?=-[^\W\d])    # 2,4-D
  | (?i:\b(?:{_MONTH})[a-z]{{0,6}}\.?(?:[ ]\d\d?(?:st|nd|rd|th)?)?),[ ]\d{{4}}\b
  | ,[ ](?:Jr|Sr|Inc|Ltd|LLC|D\.C)\b
  | (?i:\b(?:hundred|thousand)[ ]and[ ](?=[a-z]+\b(?![ ](?:hundred|thousand))) | \band[ ]a[ ]half\b)
"""
_MAJOR = r"[;；\n•](?:[ \t]*+and[ ])?"
_MINOR = r"[,，、،](?:[ \t]*+and[ ])? | [ ]and[ ](?<!-and[ ])"
_BULLET = r"(?m)^[ \t]*+(?:[-*+–•]|\d{1,3}[.)]|\(?[a-z]\))[ \t]++(?=\S)"
_LEAD_IN = r"\A[^:\n,;]{1,200}:(?=\s)"
_DENIALS = NEGATIONS | WEAK_NEGATIONS | EXCLUSIONS | {"none", "wrong", "incorrect", "excluded"}


def given_items(text: str) -> list[str] | None:
    """The items of an array, or of a text whose lines or semicolons leave no doubt of them."""
    if (array := as_array(text)) is not None:
        return array
    pieces = [text[start:end] for start, end in _spans(_MAJOR, text)]
    if len(pieces) < 2:
        return None
    return [compiled(_BULLET).sub("", piece) for piece in pieces]


def clauses(text: str) -> list[tuple[int, int]]:
    """Where the pieces between commas and `and` start and end."""
    return _spans(_MINOR, text)


def unwrapped(text: str) -> str:
    """A one-line list without the brackets of an array, or the bullet of a lone item."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        return text[1:-1]
    # Before a digit, a dash may be a minus sign.
    return text if compiled(r"[-+–][ \t]+\d").match(text) else compiled(_BULLET).sub("", text)


def after_lead_in(text: str) -> str | None:
    """What follows an opening such as `The three genes are:`, unless that denies it."""
    lead_in = compiled(_LEAD_IN).match(text.lstrip())
    if not lead_in or isinstance(text, Spans):
        return None
    words = re.findall(r"[a-z]+", lead_in[0].lower().replace("n't", " not"))
    is_denied = any(f" {denial} " in f" {' '.join(words)} " for denial in _DENIALS)
    return None if is_denied else text.lstrip()[lead_in.end() :]


def as_array(text: str) -> list[str] | None:
    """The elements of an answer that was given as an array, or as the JSON text of one."""
    if isinstance(text, Spans):
        return list(text.parts)
    if not text.lstrip().startswith("["):
        return None
    try:
        items = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return None
    return items if all(isinstance(item, str) for item in items) else None


def _spans(separator: str, text: str) -> list[tuple[int, int]]:
    def edges() -> Iterator[tuple[int, int]]:
        yield 0, 0
        found = compiled(f"(?x){_WHOLE}|(?P<cut>{separator})").finditer(text)
        yield from (match.span() for match in found if match["cut"])
        yield len(text), len(text)

    spans = ((left[1], right[0]) for left, right in pairwise(edges()))
    words = (compiled(r"(?s)\S(?:.*\S)?").search(text, *span) for span in spans)
    return [found.span() for found in words if found]
