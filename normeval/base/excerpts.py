"""Two texts cut to fit a line, each around the part that tells them apart."""

import re
from collections.abc import Sequence

_ELLIPSIS = "..."
_LONGEST_SOUGHT = 100
_MOST_WORDS_SOUGHT = 20
# Shorter words, such as "the", stand everywhere.
_SHORTEST_WORD_SOUGHT = 4

_Span = tuple[int, int]


def cut_pair(first: str, second: str, width: int, around: Sequence[str] = ()) -> tuple[str, str]:
    """Both texts in `width` characters together, with "..." for what is left out.

    Each keeps the first of `around` that it holds. Failing that, a long text keeps the place where
    it mentions a short one, and texts of like length keep their first difference.
    """
    first_width = max(width // 2, width - len(second))
    second_width = width - min(len(first), first_width)
    return _cut(first, second, first_width, around), _cut(second, first, second_width, around)


def _cut(text: str, other: str, width: int, around: Sequence[str]) -> str:
    if len(text) <= width:
        return text
    is_far_longer = len(text) > 2 * len(other)
    sought = [*around, *(_mentions(other) if is_far_longer else ())]
    places = filter(None, (_find(piece, text) for piece in sought))
    return _window(text, next(places, None) or _first_difference(text, other), width)


def _mentions(text: str) -> list[str]:
    """What shows that another text speaks of this one, the surest sign first."""
    words = re.findall(rf"\w{{{_SHORTEST_WORD_SOUGHT},}}", text)
    return [text, *sorted(words, key=len, reverse=True)[:_MOST_WORDS_SOUGHT]]


def _find(piece: str, text: str) -> _Span | None:
    """Where `piece` stands as it is, or else in another case or with other punctuation."""
    if not 0 < len(piece) <= _LONGEST_SOUGHT:
        return None
    exact = re.escape(piece)
    loose = r"[\W_]{0,3}".join(filter(str.isalnum, piece)) or exact
    for pattern in (exact, f"(?i:{exact})", f"(?i:{loose})"):
        if found := re.search(rf"(?<![A-Za-z\d]){pattern}(?![A-Za-z\d])", text):
            return found.span()
    start = text.find(piece)
    return (start, start + len(piece)) if start >= 0 and not piece.isalnum() else None


def _first_difference(text: str, other: str) -> _Span:
    """A difference in case counts only if there is no other."""
    fold = str if text.lower() == other.lower() else str.lower
    pairs = enumerate(zip(text, other, strict=False))
    start = next((n for n, (ours, theirs) in pairs if fold(ours) != fold(theirs)), len(other))
    return start, start + 1


def _window(text: str, kept: _Span, width: int) -> str:
    """`width` characters with `kept` in their middle, in whole words where there are spaces."""
    at_an_end = width - len(_ELLIPSIS)
    inside = at_an_end - len(_ELLIPSIS)
    first, last = kept[0], min(kept[1], kept[0] + inside)
    start = first - (inside - (last - first)) // 2
    end = start + inside
    if start <= len(_ELLIPSIS):
        start, end = 0, at_an_end
    elif end >= len(text) - len(_ELLIPSIS):
        start, end = len(text) - at_an_end, len(text)
    if start and (space := text.find(" ", start - 1, first)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", last, end + 1)) >= 0:
        end = space
    return _ELLIPSIS * (start > 0) + text[start:end] + _ELLIPSIS * (end < len(text))
