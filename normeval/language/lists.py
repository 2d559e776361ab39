"""A text as the items that it lists."""

import json
from itertools import pairwise, repeat

from normeval.base.compiling import compiled
from normeval.language.cues import DENIAL, NEGATION_AFTER, OR, WRONG
from normeval.language.dates import SHORT_MONTH
from normeval.language.places import is_region, is_within
from normeval.language.words import STOP_WORDS, WEAK_NEGATIONS

# Patterns for callers that read a list of their own kind of item, such as letters or boxes.
COMMA = "[,，、،]"
AND = r"(?:(?<!\w)(?:and|und|et|y|и|oraz|och|và)(?!\w)|[&和与及])"

# Text in which a comma or `and` separates no items.
_ONE_ITEM = rf"""
    (?<![\d,.])\d{{1,3}}(?:,\d{{3}})++(?!,?\d)                        # 1,500
  | (?<![\w,])(?:\d\d?|[NO])(?:,(?:\d\d?|[NO])){{1,5}}(?=-[^\W\d])    # 2,4-D
  | (?i:\b{SHORT_MONTH}[a-z]{{0,6}}\.?(?:[ ]\d\d?(?:st|nd|rd|th)?)?),[ ]?\d{{4}}\b
  | (?i:\b[a-z]{{3,6}}day,[ ](?=(?:\d\d?(?:st|nd|rd|th)?[ ])?{SHORT_MONTH}))
  | ,[ ]?(?i:jr|sr|inc|ltd|llc|phd|d\.c)\b
  | (?i:\b(?:hundred|thousand)[ ]and[ ](?=[a-z]+\b(?![ ](?:hundred|thousand))) | \band[ ]a[ ]half\b)
"""
_ENCLOSED = r""" \([^()\n]{0,200}\) | "[^"\n]{1,200}" | “[^“”\n]{1,200}” """
_WHOLE = f"{_ENCLOSED}|{_ONE_ITEM}"
_MAJOR = r"[;；\n•](?:[ \t]*+and[ ])?"
_MINOR = rf"{COMMA}(?:[ \t]*+and[ ])? | [ ]and[ ](?<!-and[ ])"
# What else may stand between guesses. The slash of a unit or a fraction does not.
_LOOSE = rf"""
    \| | \?(?=[ ]?\w) | (?<=[a-z]{{4}})\.[ ](?=\w) | [ ](?i:and|&|vs\.?|/)[ ]
  | (?<![^ ]){OR}(?=[ ]) | (?=[^\x00-\u0dff]){OR}
  | (?<=[^\W\d]{{3}})/(?=[^\W\d]{{4}}) | (?<=\d{{4}})/(?=\d{{4}})
"""
_BULLET = r"(?m)^[ \t]*+(?:[-*+–•]|\d{1,3}[.)]|\(?[a-z]\))[ \t]++(?=\S)"
_LEAD_IN = r"\A[^:\n,;]{1,200}:(?=\s)"
_DISMISSAL = rf"{DENIAL}|{NEGATION_AFTER}|{WRONG}|(?i:\b(?:none|{'|'.join(WEAK_NEGATIONS)})\b)"
# These go on to describe the item before: "Oslo, the capital".
_DESCRIPTION = r"""(?x)
    (?i:which|who|where|when|because|since|as|in|on|at|by|with|from|of|it|he|she|they|also|near
      |after|before|during|md|i{2,3})\b
  | (?:the|an?)[ ][a-z]
"""
_YES_NO = r"(?i)\W*+(?:yes|no|maybe)\W*+"


def given_items(text: str) -> list[str] | None:
    """The items of a text whose lines or semicolons leave no doubt of them."""
    pieces = [text[start:end] for start, end in _split(text, _MAJOR, _WHOLE)]
    if len(pieces) < 2:
        return None
    return [compiled(_BULLET).sub("", piece) for piece in pieces]


def clauses(text: str) -> list[tuple[int, int]]:
    """Where the pieces between commas and `and` start and end."""
    return _split(text, _MINOR, _WHOLE)


def listed_items(text: str) -> list[str]:
    """All that a short answer offers, as against the parts of one date, address or name.

    Unlike `clauses`, it splits at "or" and at slashes, and looks inside brackets and quotes.
    """
    spans = _split(text, f"{_MAJOR}|{_MINOR}|{_LOOSE}", _ONE_ITEM)
    spans = [(start, end) for start, end in spans if _has_content(text[start:end])]
    if not spans:
        return []
    first = text[slice(*spans[0])]
    items = [first]
    for (previous_start, previous_end), (start, end) in pairwise(spans):
        previous, part = text[previous_start:previous_end], text[start:end]
        if not _continues_item(first, previous, text[previous_end:start].strip(), part):
            items.append(part)
    return items


def unwrapped(text: str) -> str:
    """A one-line list without the brackets of an array, or the bullet of a lone item."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        return text[1:-1]
    # Before a digit, a dash may be a minus sign.
    return text if compiled(r"[-+–][ \t]+\d").match(text) else compiled(_BULLET).sub("", text)


def after_lead_in(text: str) -> str | None:
    """What follows an opening such as `The three genes are:`, unless that denies it."""
    text = text.lstrip()
    lead_in = compiled(_LEAD_IN).match(text)
    if not lead_in or compiled(_DISMISSAL).search(lead_in[0]):
        return None
    return text[lead_in.end() :]


def json_items(text: str) -> list[str] | None:
    """The elements of a text that is a JSON array of strings or numbers."""
    if not text.lstrip().startswith("["):
        return None
    try:
        items = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return None
    return items if all(isinstance(item, str) for item in items) else None


def _split(text: str, separator: str, whole: str) -> list[tuple[int, int]]:
    """The spans between separators, without their spaces. Text that is `whole` has no separator."""
    edges = [0]
    for found in compiled(f"(?x){whole}|(?P<cut>{separator})").finditer(text):
        if found["cut"]:
            edges += found.span()
    edges.append(len(text))
    trimmed = compiled(r"(?s)\S(?:.*\S)?").search
    pieces = map(trimmed, repeat(text), edges[::2], edges[1::2])
    return [piece.span() for piece in pieces if piece]


def _has_content(part: str) -> bool:
    return not STOP_WORDS.issuperset(compiled(r"[^\W_]+(?:'s)?").findall(part.casefold()))


def _continues_item(first: str, previous: str, separator: str, part: str) -> bool:
    # Whatever follows a yes or no explains it.
    if compiled(_YES_NO).fullmatch(first):
        return not compiled(_YES_NO).fullmatch(part)
    is_named = not compiled(_DESCRIPTION).match(first)
    if is_named and compiled(_DESCRIPTION).match(part) and not compiled(OR).search(separator):
        return True
    return separator == "," and _locates(previous, part)


def _locates(place: str, region: str) -> bool:
    """Whether the two are one address, as "Oslo, Norway" is, and "Sweden, Norway" is not."""
    return is_region(region) and (not is_region(place) or is_within(place, region))
