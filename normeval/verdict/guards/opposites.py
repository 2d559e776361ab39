"""A word of the gold may be missing, but its opposite may not stand in its place."""

from collections.abc import Collection

from normeval.lexicon.opposites import rivals_in, with_plain_bounds
from normeval.verdict.match import Match

_REACH = 3


def refuses(match: Match) -> Collection[int]:
    if not match.missing:
        return ()
    prediction = match.prediction
    near = {
        word
        for mention in match.mentions
        for word in with_plain_bounds(prediction.around(mention[0], mention[-1], _REACH))
    }
    gold = with_plain_bounds(match.words)
    near.difference_update(gold)
    said = near | (prediction.vocabulary & match.found)
    expected = set(gold) - match.found
    return match.places if any(rivals_in(said, word) & near for word in expected) else ()
