"""A word of the gold may be missing, but its opposite may not stand in its place."""

from collections.abc import Collection

from normeval.lexicon.opposites import rivals_in
from normeval.verdict.match import Match

_REACH = 3
# "At least 5" and "no less than 5" are one bound.
_DENIED_BOUNDS = {"more": "less", "less": "more", "fewer": "more", "greater": "less"}


def refuses(match: Match) -> Collection[int]:
    if not match.missing:
        return ()
    prediction = match.prediction
    near = {
        word
        for mention in match.mentions
        for word in _bounds_resolved(prediction.around(mention[0], mention[-1], _REACH))
    }
    near.difference_update(match.words)
    said = near | (prediction.vocabulary & match.found)
    expected = set(_bounds_resolved(match.words)) - match.found
    return match.places if any(rivals_in(said, word) & near for word in expected) else ()


def _bounds_resolved(words: list[str]) -> list[str]:
    words = f" {' '.join(words)} ".replace(" up to ", " at most ").split()
    return [
        _DENIED_BOUNDS.get(word, word) if before in ("no", "not") else word
        for before, word in zip(["", *words], words, strict=False)
    ]
