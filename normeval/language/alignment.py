"""The words of a text with their places, and the place that each normalized word came from."""

from collections.abc import Sequence
from itertools import accumulate

from normeval.base.compiling import compiled
from normeval.language.numbers import Span
from normeval.language.sentences import without_accents
from normeval.language.words import ARTICLES

_WORD = r"([^\W\d_]++(?:['’][^\W\d_]++)*+|\d++(?:[.,]\d++)*+)"
# The same for ASCII, in which it is quicker.
_ASCII_WORD = r"([A-Za-z]++(?:'[A-Za-z]++)*+|[0-9]++(?:[.,][0-9]++)*+)"
# Steps may rewrite this many words in a row, or drop this many, before the two texts lose touch.
_MOST_REWRITTEN, _MOST_DROPPED = 12, 200
# A word, and the next that is no article.
_WORD_AND_NEXT = (
    r"(?:(?<![^\W\d_])(?<![^\W\d_]['’])(?!\d)|(?<!\d)(?<!\d[.,])(?=\d))"
    rf"{_WORD}\W*+(?:(?:the|an?)\s++)?(\w*+)"
)


def find_word(word: str, lowered: str) -> list[tuple[Span, str]]:
    """Each place of one word in a text in lower case, and the word that follows it there."""
    read, places = compiled(_WORD_AND_NEXT).match, []
    start = lowered.find(word)
    while start >= 0:
        found = read(lowered, start)
        if found and found[1] == word:
            places.append((Span(*found.span(1)), found[2]))
        start = lowered.find(word, found.end(1) if found else start + 1)
    return places


class Words:
    """Runs of letters or of digits. `folded` has them without case, accents or inner marks."""

    def __init__(self, text: str) -> None:
        pieces = compiled(_ASCII_WORD if text.isascii() else _WORD).split(text)
        self._edges = list(accumulate(map(len, pieces)))
        self.written = pieces[1::2]
        self.folded = _folded(self.written)

    def span(self, first: int, stop: int) -> Span:
        """The place of the words from `first` up to `stop`, which is empty if they are equal."""
        start = self._edges[2 * first]
        return Span(start, self._edges[2 * stop - 1] if stop > first else start)


class Alignment:
    """Ties each word that steps made of a text to the text's own words, as far as it is asked.

    The two lists are walked side by side. Where they part, the words up to the nearest point at
    which they meet again stand for each other, as `12000000` does for "12 million".
    """

    def __init__(self, words: Words, normalized: Sequence[str]) -> None:
        self._words = words
        self._own = words.folded
        self._normalized = normalized
        # For each normalized word so far, the first of the text's words and the one after the last.
        self._runs: list[tuple[int, int]] = []
        self._at = 0

    def place(self, position: int) -> Span:
        own, normalized, runs, at = self._own, self._normalized, self._runs, self._at
        while len(runs) <= position:
            if at < len(own) and own[at] == normalized[len(runs)]:
                runs.append((at, at + 1))
                at += 1
            else:
                at = self._resume(at)
        self._at = at
        return self._words.span(*runs[position])

    def _resume(self, at: int) -> int:
        """Place the words up to the next meeting, and say where in the text's words that is."""
        own, word = self._own, self._normalized[len(self._runs)]
        if own[at + 1 : at + 2] == [word] and own[at] in ARTICLES["en"]:
            return at + 1
        # One normalized word such as `$5` or `1939-45` may be several here.
        parts = _parts(word)
        if parts and own[at : at + len(parts)] == parts:
            self._runs.append((at, at + len(parts)))
            return at + len(parts)
        rewritten, meeting = self._next_meeting(len(self._runs), at)
        self._runs += self._shared_out(rewritten, at, meeting)
        return meeting

    def _next_meeting(self, position: int, at: int) -> tuple[int, int]:
        """How many normalized words come before the nearest shared one, and where that one is."""
        left, end = len(self._normalized) - position, len(self._own)
        if left <= _MOST_REWRITTEN:  # The lists meet at their ends, if not before.
            best, distance = (left, end), left + end - at
        else:  # If they meet nowhere near, one word stands for one.
            best, distance = (1, min(at + 1, end)), _MOST_DROPPED
        for skipped in range(min(left, _MOST_REWRITTEN)):
            if skipped >= distance:
                break
            meeting = self._find(self._normalized[position + skipped], at, at + distance - skipped)
            if meeting is not None:
                # Steps more often rewrite a word than drop it.
                best, distance = (skipped, meeting), (skipped or 2) + meeting - at
        return best

    def _find(self, word: str, start: int, stop: int) -> int | None:
        parts = _parts(word)
        while parts and parts[0] in self._own[start:stop]:
            start = self._own.index(parts[0], start)
            if self._own[start : start + len(parts)] == parts:
                return start
            start += 1
        return None

    def _shared_out(self, count: int, first: int, stop: int) -> list[tuple[int, int]]:
        """Runs for `count` normalized words that were made of those from `first` to `stop`."""
        if count > 2 and stop - first > 1 and compiled("['’]").search(self._words.written[first]):
            # A contraction was written out as two words.
            return [(first, first + 1)] * 2 + self._shared_out(count - 2, first + 1, stop)
        while stop - first > count and self._own[first] in ARTICLES["en"]:
            first += 1
        while stop - first > count and self._own[stop - 1] in ARTICLES["en"]:
            stop -= 1
        if stop - first == count:
            return [(at, at + 1) for at in range(first, stop)]
        return [(first, stop)] * count


def _folded(words: list[str]) -> list[str]:
    joined = without_accents(" ".join(words)).replace("'", "").replace(".", "").replace(",", "")
    return joined.casefold().split(" ") if words else []


def _parts(word: str) -> list[str]:
    is_folded = word.isascii() and (word.isdigit() or (word.isalpha() and word.islower()))
    return [word] if is_folded else _folded(compiled(_WORD).findall(word))
