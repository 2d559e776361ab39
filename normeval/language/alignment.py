"""The words of a text with their places, and the place that each normalized word came from."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from normeval.base.compiling import compiled
from normeval.language.numbers import Span
from normeval.language.sentences import without_accents
from normeval.language.words import ARTICLES

_WORD = r"([^\W\d_]++(?:['’][^\W\d_]++)*+|\d++(?:[.,]\d++)*+)"
_INNER_MARKS = str.maketrans("", "", "'’.,")
# Steps may rewrite this many words in a row, or drop this many, before the two texts lose touch.
_MOST_REWRITTEN, _MOST_DROPPED = 12, 200


class Words:
    """Runs of letters or of digits. `folded` has them without case, accents or inner marks."""

    def __init__(self, text: str) -> None:
        pieces = compiled(_WORD).split(text)
        self._edges = list(accumulate(map(len, pieces)))
        self.written = pieces[1::2]
        self.folded = _folded(self.written)

    def span(self, first: int, stop: int) -> Span:
        """The place of the words from `first` up to `stop`, which is empty if they are equal."""
        start = self._edges[2 * first]
        return Span(start, self._edges[2 * stop - 1] if stop > first else start)

    def places_of(self, normalized: Sequence[str]) -> Iterator[Span]:
        """The place of each word that steps made of this text.

        The two lists are walked side by side. Where they part, the words up to the nearest point
        at which they meet again stand for each other, as `12000000` does for "12 million".
        """
        own, position, at = self.folded, 0, 0
        while position < len(normalized):
            if at < len(own) and own[at] == normalized[position]:
                yield self.span(at, at + 1)
                position, at = position + 1, at + 1
            elif length := self._length_at(at, normalized[position]):
                yield self.span(at, at + length)
                position, at = position + 1, at + length
            else:
                rewritten, meeting = self._next_meeting(normalized, position, at)
                yield from self._shared_out(rewritten, at, meeting)
                position, at = position + rewritten, meeting

    def _length_at(self, at: int, word: str) -> int:
        """How many words from `at` make up a normalized one such as `$5` or `1939-45`, or 0."""
        parts = _parts(word)
        return len(parts) if self.folded[at : at + len(parts)] == parts else 0

    def _next_meeting(self, normalized: Sequence[str], position: int, at: int) -> tuple[int, int]:
        """How many normalized words come before the nearest shared one, and where that is here."""
        left = len(normalized) - position
        # Both lists end together. Failing that and all else, one word stands for one.
        best = (left, len(self.folded)) if left <= _MOST_REWRITTEN else (1, at + 1)
        distance = left + len(self.folded) - at if left <= _MOST_REWRITTEN else _MOST_DROPPED
        for skipped in range(min(left, _MOST_REWRITTEN)):
            if skipped >= distance:
                break
            meeting = self._find(normalized[position + skipped], at, at + distance - skipped)
            if meeting is not None:
                best, distance = (skipped, meeting), skipped + meeting - at
        return best[0], min(best[1], len(self.folded))

    def _find(self, word: str, start: int, stop: int) -> int | None:
        parts = _parts(word)
        try:
            while parts:
                start = self.folded.index(parts[0], start, stop)
                if self.folded[start : start + len(parts)] == parts:
                    return start
                start += 1
        except ValueError:
            pass
        return None

    def _shared_out(self, count: int, first: int, stop: int) -> list[Span]:
        """Places for `count` normalized words that were made of those from `first` to `stop`."""
        if count > stop - first > 1 and compiled("['’]").search(self.written[first]):
            # A contraction was written out as two words.
            return [self.span(first, first + 1)] * 2 + self._shared_out(count - 2, first + 1, stop)
        while stop - first > count and self.folded[first] in ARTICLES["en"]:
            first += 1
        while stop - first > count and self.folded[stop - 1] in ARTICLES["en"]:
            stop -= 1
        if stop - first == count:
            return [self.span(at, at + 1) for at in range(first, stop)]
        return [self.span(first, stop)] * count


def _folded(words: list[str]) -> list[str]:
    joined = " ".join(words).translate(_INNER_MARKS)
    return without_accents(joined).casefold().split(" ") if words else []


def _parts(word: str) -> list[str]:
    is_folded = word.isascii() and (word.isdigit() or (word.isalpha() and word.islower()))
    return [word] if is_folded else _folded(compiled(_WORD).findall(word))
