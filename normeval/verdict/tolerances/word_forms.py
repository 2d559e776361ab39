"""Forms of an English word share a stem."""

from functools import lru_cache

from normeval.language.words import STOP_WORDS
from normeval.verdict.prediction import Prediction

# An ending, what replaces it, and the fewest letters that must precede it. Short words that
# merely look inflected are common: bus, king, Iran.
_ENDINGS = (
    *[("s", "", 3), ("es", "", 3), ("ies", "y", 2), ("men", "man", 2)],
    *[("ed", "", 4), ("ed", "e", 3), ("ing", "", 4), ("ing", "e", 4)],
    *[("um", "a", 4), ("on", "a", 6), ("us", "i", 4), ("ae", "a", 3)],
    *[("an", "a", 5), ("ans", "a", 3), ("ism", "", 4)],
    *[("al", "", 6), ("al", "e", 6), ("al", "a", 6), ("ic", "", 6), ("ical", "y", 5)],
    *[("ion", "", 6), ("ion", "e", 6), ("ive", "", 6), ("ly", "", 5)],
)
_SAME_WORDS = (("st", "saint"), ("mt", "mount"), ("ltd", "limited"), ("grey", "gray"))
_PAIRS = {word: frozenset(pair) for pair in _SAME_WORDS for word in pair}


def forms(word: str, prediction: Prediction) -> frozenset[str]:
    return forms_of(word) & prediction.vocabulary


@lru_cache(maxsize=2**13)
def forms_of(word: str) -> frozenset[str]:
    """`word` and every other that may share a stem with it."""
    if word in _PAIRS:
        return _PAIRS[word]
    if not word.isalpha() or word in STOP_WORDS:
        return frozenset([word])
    stems = [word] + [
        word.removesuffix(ending) + replacement
        for ending, replacement, fewest in _ENDINGS
        if word.endswith(ending) and len(word) - len(ending) >= fewest
    ]
    inflected = [
        stem.removesuffix(replacement) + ending
        for stem in stems
        for ending, replacement, fewest in _ENDINGS
        if stem.endswith(replacement) and len(stem) - len(replacement) >= fewest
    ]
    return frozenset(stems + inflected) - STOP_WORDS
