"""A prediction's words. Guards look up the gold's few words, so a long text costs little."""

from bisect import bisect_left
from functools import cached_property

from normeval.verdict.written import Written

# How many words away to look for one that steps have left as it was written.
_ANCHOR_REACH = 4
# Up to this many words are looked up one by one. Beyond it, one index of all costs less.
_MOST_LOOKUPS = 24


class Prediction:
    """The normalized `text`, its `words`, and the `raw` text that they came from."""

    def __init__(self, text: str, raw: str, words: list[str]) -> None:
        self.text = text
        self.raw = raw
        self.words = words
        self.vocabulary = set(words)
        self._positions: dict[str, list[int]] = {}

    def positions(self, word: str) -> list[int]:
        if word not in self.vocabulary:
            return []
        if word not in self._positions:
            if len(self._positions) < _MOST_LOOKUPS:
                self._positions[word] = _indexes(self.words, word)
            else:
                self._positions = {}
                for position, each in enumerate(self.words):
                    self._positions.setdefault(each, []).append(position)
        return self._positions[word]

    def positions_of_any(self, words: frozenset[str]) -> list[int]:
        return sorted(n for word in words & self.vocabulary for n in self.positions(word))

    def word_at(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def around(self, first: int, last: int, reach: int) -> list[str]:
        """The words within `reach` of a run of positions, but not those of the run."""
        return self.words[max(first - reach, 0) : first] + self.words[last + 1 : last + 1 + reach]

    @cached_property
    def written(self) -> Written:
        return Written(self.raw)

    def offset(self, position: int) -> int | None:
        """Where the word starts in the written text, unless steps have respelt it."""
        word = self.word_at(position)
        if not word:
            return None
        starts, positions = self.written.starts(word), self.positions(word)
        if len(starts) == len(positions):
            return starts[bisect_left(positions, position)]
        return self.written.nearest(word, position / len(self.words))

    def before(self, position: int) -> str:
        """The written sentence up to a word."""
        text = self.written.text
        for anchor in range(position, max(position - _ANCHOR_REACH, -1), -1):
            offset = self.offset(anchor)
            if offset is not None:
                if anchor < position:
                    offset += len(self.words[anchor])
                    offset += _leading_marks(text[offset : offset + 8])
                return self.written.before(offset)
        return ""

    def after(self, position: int) -> str:
        """The rest of the written sentence after a word."""
        text = self.written.text
        for anchor in range(position, position + _ANCHOR_REACH):
            offset = self.offset(anchor)
            if offset is not None:
                if anchor == position:
                    return self.written.after(offset + len(self.words[anchor]))
                offset -= _leading_marks(text[max(offset - 8, 0) : offset][::-1])
                return self.written.after(offset)
        return ""

    def is_capitalized(self, position: int) -> bool:
        offset = self.offset(position)
        return offset is not None and self.written.text[offset : offset + 1].isupper()

    def between(self, left: int, right: int) -> str | None:
        """What is written between two words, if both can be found."""
        start, end = self.offset(left), self.offset(right)
        if start is None or end is None or not 0 < end - start < 80:
            return None
        return self.written.text[start + len(self.words[left]) : end]


def _indexes(words: list[str], word: str) -> list[int]:
    found = [words.index(word)]
    try:
        while True:
            found.append(words.index(word, found[-1] + 1))
    except ValueError:
        return found


def _leading_marks(text: str) -> int:
    return next((n for n, character in enumerate(text) if character.isalnum()), len(text))
