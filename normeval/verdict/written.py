"""A text as it was written, for the capitals and punctuation that steps remove."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache
from string import ascii_lowercase, digits

from normeval.base.compiling import compiled

# How far a rule looks to either side of a match. It keeps every rule linear.
REACH = 240
# A full stop after a lone letter or a title ends no sentence.
SENTENCE_END = r"""(?x) \n | [!?。] |
    \. (?<!\b\w\.) (?<!\b(?i:mr|dr|st|jr|vs)\.) (?<!\b(?i:mrs|inc)\.) (?=["”')]*\s|\Z)
"""


def _keeping(characters: str) -> bytes:
    return bytes(code if chr(code) in characters else ord(" ") for code in range(256))


_LETTERS, _DIGITS = _keeping(ascii_lowercase), _keeping(digits)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    bare = compiled("[\u0300-\u036f]").sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


def plainly(text: str) -> str:
    """`text` without accents, and with "not" written out as steps write it."""
    return without_accents(text).replace("an't", "annot").replace("n't", " not")


def rough_words(text: str) -> list[str]:
    """Nearly the words that steps would make of `text`, for a small part of their cost."""
    return compiled(r"[^\W\d_]+|\d+").findall(without_accents(text).replace("'", "").casefold())


class Written:
    """Finds the words of a normalized text in the text that it came from."""

    def __init__(self, raw: str) -> None:
        self.text = plainly(raw)
        self.lower = self.text.lower()
        ascii_only = b" %b " % self.lower.encode("ascii", "replace")
        self._letters, self._digits = ascii_only.translate(_LETTERS), ascii_only.translate(_DIGITS)
        self._starts: dict[str, list[int]] = {}

    def starts(self, word: str) -> list[int]:
        """Where `word` stands as a whole run of letters or of digits."""
        if word not in self._starts:
            runs = self._digits if word.isdigit() else self._letters
            needle = b" %b " % word.encode("ascii", "replace")
            found = self._starts[word] = []
            start = runs.find(needle)
            while start >= 0:
                found.append(start)
                start = runs.find(needle, start + 1)
        return self._starts[word]

    def nearest(self, word: str, share: float) -> int | None:
        """The start of `word` that is closest to a share of the text's length."""
        starts, target = self.starts(word), share * len(self.text)
        after = bisect_left(starts, target)
        around = starts[max(after - 1, 0) : after + 1]
        return min(around, key=lambda start: abs(start - target), default=None)

    def before(self, offset: int) -> str:
        """The sentence up to `offset`."""
        return compiled(SENTENCE_END).split(self.text[max(offset - REACH, 0) : offset])[-1]

    def after(self, offset: int) -> str:
        """The sentence from `offset`, with its closing mark."""
        end = compiled(SENTENCE_END).search(self.text, offset, offset + REACH)
        return self.text[offset : end.end() if end else offset + REACH]


@cache
def _verbose(pattern: str, ending: str = "") -> re.Pattern[str]:
    return re.compile(f"(?ix)(?:{pattern}\n){ending}")


def ends_with(pattern: str, text: str, reach: int = 60) -> re.Match[str] | None:
    return _verbose(pattern, r"\Z").search(text, max(len(text) - reach, 0))


def starts_with(pattern: str, text: str) -> re.Match[str] | None:
    return _verbose(pattern).match(text)


def holds(pattern: str, text: str) -> re.Match[str] | None:
    return _verbose(pattern).search(text)
