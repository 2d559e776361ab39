"""A prediction's words, indexed once for all the golds that a verdict tries."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

from normeval.steps.locales import word_set
from normeval.verdict.numbers import (
    Date,
    find_dates,
    find_quantities,
    partial_dates,
    plain_numbers,
)

STOP_WORDS = word_set(
    "a an the and or of in on at to for by with from as into is are was were be been it its"
)
# An ending, what replaces it, and the fewest letters that must precede it. Short words that
# merely look inflected are common: bus, king, Iran.
_ENDINGS = (
    *[("s", "", 3), ("es", "", 3), ("ies", "y", 2), ("men", "man", 2)],
    *[("ed", "", 4), ("ed", "e", 3), ("ing", "", 4), ("ing", "e", 4)],
    *[("um", "a", 4), ("on", "a", 6), ("us", "i", 4), ("ae", "a", 3)],
    *[("an", "a", 3), ("ans", "a", 3), ("ism", "", 4)],
)


def without_stop_words(words: list[str]) -> list[str]:
    """The last word stays if it is `a`, as in "vitamin a", and all stay if none is else left."""
    kept = [word for word in words if word not in STOP_WORDS]
    return [*kept, "a"] if words[-1:] == ["a"] else kept or words


@lru_cache(maxsize=2**14)
def stems(word: str) -> frozenset[str]:
    """What may be left of an English word without its ending. Forms of a word share a stem."""
    if not word.isalpha() or word in STOP_WORDS:
        return frozenset([word])
    bare = (
        word.removesuffix(ending) + replacement
        for ending, replacement, fewest in _ENDINGS
        if word.endswith(ending) and len(word) - len(ending) >= fewest
    )
    return frozenset([word, *bare])


def _plain(raw: str) -> str:
    """`raw` without the accents and apostrophes that steps are likely to have removed."""
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", raw))


def _written_words(raw: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _plain(raw))


def capitalized_words(raw: str) -> set[str]:
    return {word.casefold() for word in _written_words(raw) if word != word.lower()}


class Prediction:
    """The normalized text, and what the `raw` text knew of capitals and commas."""

    def __init__(self, text: str, raw: str, tolerate: Collection[str]) -> None:
        self.text = text
        self.raw = raw
        self.tolerate = tolerate
        self.words = (plain_numbers(text) if "number_forms" in tolerate else text).split()
        self._positions: dict[str, list[int]] = {}
        for position, word in enumerate(self.words):
            for key in self._keys(word):
                self._positions.setdefault(key, []).append(position)

    def _keys(self, word: str) -> Collection[str]:
        return stems(word) if "word_forms" in self.tolerate else (word,)

    def find(self, word: str) -> list[int]:
        """The positions of `word`, in any form that is tolerated."""
        return [n for key in self._keys(word) for n in self._positions.get(key, ())]

    def word_at(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    @cached_property
    def content_length(self) -> int:
        return len(without_stop_words(self.words))

    @cached_property
    def unspaced(self) -> str:
        return "".join(self.words)

    @cached_property
    def partial_dates(self) -> set[Date]:
        return partial_dates(self.text)

    @cached_property
    def dates(self) -> set[Date]:
        """Each date, also without its day and without its year."""
        dates = find_dates(self.text)
        return dates | {date._replace(**{part: ""}) for date in dates for part in ("day", "year")}

    @cached_property
    def quantities(self) -> dict[str, set[tuple[str, str]]]:
        return find_quantities(self.text, "number_forms" in self.tolerate)

    @cached_property
    def lower_case_words(self) -> set[str]:
        """Words that never have a capital, in a text that uses capitals."""
        capitalized = capitalized_words(self.raw)
        return set(_written_words(self.raw)) - capitalized if capitalized else set()

    @cached_property
    def name_pairs(self) -> set[Sequence[str]]:
        """Capitalized words that follow each other with no mark between them, or just an "of"."""
        pairs = re.findall(r"\b([A-Z]\w*+) (?=(?:of )?(?:the )?([A-Z]\w*+))", _plain(self.raw))
        return {(first.casefold(), second.casefold()) for first, second in pairs}
