"""Ways to search a long text without trying a pattern at each of its characters.

Most patterns here open with a look-behind or a choice of words, which `re` cannot skip ahead to.
Bytes can be classed and searched many times faster, so we find the few likely places that way.

Each shortcut gives exactly what its plain twin gives:

    Scanner.sub             re.sub
    matches_from            re.finditer
    remove_at_line_starts   re.subn
    holds_digit             a search for a digit
    translated              str.translate
    map_non_ascii           a call on the whole text

A new step needs none of them. The other functions here find the likely places for a `Scanner`.
"""

import re
import string
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby

from normeval.base.compiling import compiled
from normeval.language.numbers import has_digit

# Up to this length, looking for likely places costs more than it saves.
SHORT = 60

_MOST_REPLACEMENTS = 50

Starts = Callable[[str], Iterable[int]]
Replacement = Callable[[re.Match[str]], str]

_ASCII = bytes(range(128))
_WORD_BYTES = bytes(
    ord(character.lower() if character.isascii() and character.isalnum() else " ")
    for character in map(chr, range(256))
)
_CLASSES = {"0": string.digits, "a": string.ascii_lowercase, "A": string.ascii_uppercase}
_CLASSES |= {".": ".,", "-": "-/", "?": "?"}
_SHAPE_BYTES = bytes(
    ord(next((name for name, members in _CLASSES.items() if character in members), " "))
    for character in map(chr, range(256))
)


def is_short(text: str) -> bool:
    """Whether `text` takes the plain path. Tests move `SHORT` to hold both paths equal."""
    return len(text) <= SHORT


class Scanner:
    """A pattern whose matches are never empty, with quick ways to rule them out.

    For a long text, `starts` lists positions in ascending order. It may give too many, but must
    miss no match's start. For a short text, `may_match` must hold if there is a match.
    """

    def __init__(
        self, pattern: str, starts: Starts, may_match: Callable[[str], object] = bool
    ) -> None:
        self._source, self._starts, self._may_match = pattern, starts, may_match

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def sub(self, replace: Replacement, text: str) -> str:
        """What `re.sub` would give."""
        if len(text) <= SHORT:
            return self._pattern.sub(replace, text) if self._may_match(text) else text
        match_at, pieces, done = self._pattern.match, [], 0
        for start in self._starts(text):
            if start >= done and (match := match_at(text, start)):
                pieces += [text[done:start], replace(match)]
                done = match.end()
        return "".join(pieces) + text[done:] if pieces else text


# A step may ask for the same mask several times in a row.
@lru_cache(maxsize=1)
def word_mask(text: str) -> bytes:
    """A byte for each character: ASCII letters in lower case, digits, and spaces for the rest."""
    return text.encode("ascii", "replace").translate(_WORD_BYTES)


def ascii_words(text: str) -> list[bytes]:
    return word_mask(text).split()


def find_words(text: str, words: Collection[bytes]) -> list[tuple[int, bytes]]:
    """Where each of `words` stands, in any case. The time does not grow with their number."""
    mask, start, found = b" %b " % word_mask(text), -1, []
    for word in filter(words.__contains__, mask.split()):
        start = mask.find(b" %b " % word, start + 1)
        found.append((start, word))
    return found


def starts_with_any(beginnings: Iterable[str]) -> Starts:
    """Finds the words that begin with any of a few `beginnings`, in any case."""
    pieces = {b" " + word_mask(beginning) for beginning in beginnings}
    return lambda text: places_of(pieces, b" " + word_mask(text))


def places_of(pieces: Iterable[bytes], mask: bytes) -> list[int]:
    """Where each of a few pieces stands. One pattern for them all would stop at every space."""
    places = []
    for piece in pieces:
        place = mask.find(piece)
        while place >= 0:
            places.append(place)
            place = mask.find(piece, place + 1)
    return sorted(places)


@lru_cache(maxsize=1)
def shape(text: str) -> bytes:
    """A byte for each character: `0` for a digit of any script, `a` and `A` for ASCII letters,
    `.` for a point or comma, `-` for a hyphen or slash, `?` beyond ASCII, and else a space."""
    if not text.isascii() and has_digit(non_ascii(text)):
        text = compiled(r"\d").sub("0", text)
    return text.encode("ascii", "replace").translate(_SHAPE_BYTES)


def holds_digit(text: str) -> bool:
    return bool(has_digit(text)) if len(text) <= SHORT else b"0" in shape(text)


def starts_of_shape(pattern: bytes) -> Starts:
    """Finds a pattern in a text's `shape`. It is quickest if the pattern opens with `0`."""
    find = re.compile(pattern).finditer
    return lambda text: map(re.Match.start, find(shape(text)))


def number_starts(text: str) -> list[int]:
    """Where each run of digits begins, and the decimal mark ahead of it."""
    starts = []
    for start in digit_starts(text):
        if text[start - 1] in ".,":
            starts.append(start - 1)
        starts.append(start)
    return starts


digit_starts = starts_of_shape(b"00*")


def around(pattern: str, offsets: Iterable[int], text: str) -> list[int]:
    """Positions at the given offsets from each match of a pattern that opens with a plain mark."""
    if pattern[0] not in text:
        return []
    return [
        found.start() + offset for found in compiled(pattern).finditer(text) for offset in offsets
    ]


def by_first_letter(spellings: Iterable[str]) -> str:
    """A pattern for the longest of some spellings, for use where case is ignored.

    There `re` tries every branch of a choice in full, so these are grouped.
    """
    ordered = sorted(spellings, key=lambda spelling: (spelling[0].lower(), -len(spelling)))
    return "|".join(
        f"{re.escape(first)}(?:{'|'.join(re.escape(spelling[1:]) for spelling in group)})"
        for first, group in groupby(ordered, key=lambda spelling: spelling[0].lower())
    )


def non_ascii(text: str) -> str:
    """The characters beyond ASCII. In a long English text there are few to look through."""
    encoded = text.encode("utf-8", "surrogatepass")
    return encoded.translate(None, _ASCII).decode("utf-8", "surrogatepass")


def non_ascii_spans(text: str) -> list[tuple[int, int]]:
    """Stretches that hold every character beyond ASCII, each with the character ahead of it."""
    mask = text.encode("ascii", "replace")
    stretches = re.finditer(rb"\?(?:[^?]{0,20}+\?)*+", mask)
    return [(max(stretch.start() - 1, 0), stretch.end()) for stretch in stretches]


def map_non_ascii(function: Callable[[str], str], text: str) -> str:
    """`function(text)`, for one that leaves ASCII alone and looks back one character at most."""
    if is_short(text):
        return function(text)
    pieces, done = [], 0
    for start, end in non_ascii_spans(text):
        pieces += [text[done:start], function(text[start:end])]
        done = end
    return "".join(pieces) + text[done:]


def translated(text: str, table: Mapping[int, str | None]) -> str:
    """`text.translate` for a table that turns other characters into ASCII or nothing."""
    if is_short(text):
        return text.translate(table)
    present = table.keys() & map(ord, set(non_ascii(text)))
    if len(present) > _MOST_REPLACEMENTS:
        return text.translate(table)
    for code in present:
        text = text.replace(chr(code), table[code] or "")
    return text


def matches_from(starts: str, pattern: str, text: str) -> Iterator[re.Match[str]]:
    """`re.finditer`, for a pattern whose matches all open with one of the characters `starts`."""
    if present := [start for start in starts if start in text]:
        find, match = compiled("|".join(map(re.escape, present))).search, compiled(pattern).match
        position = 0
        while start := find(text, position):
            if found := match(text, start.start()):
                yield found
            position = (found or start).end()


def remove_at_line_starts(pattern: str, text: str) -> tuple[str, int]:
    """`re.subn` of `(?m)^pattern` with nothing, for a pattern that stays within its line."""
    result, count = compiled(f"(?m)\n{pattern}").subn("\n", f"\n{text}")
    return result[1:], count
