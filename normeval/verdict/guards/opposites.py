"""A word of the gold may be missing, but its opposite may not stand in its place."""

from collections.abc import Collection

from normeval.language.opposites import rivals_in, with_plain_bounds
from normeval.verdict.match import Match

_REACH = 3


def refuses(match: Match) -> Collection[int]:
    if not match.missing:
        return ()
    prediction = match.prediction
    # A bound is known by the number after it, which is part of the mention.
    spans = (slice(max(own.start - _REACH, 0), own.stop + _REACH) for own in match.mentions)
    near = {word for span in spans for word in with_plain_bounds(prediction.words[span])}
    gold = with_plain_bounds(match.words)
    near.difference_update(gold)
    said = near | (prediction.vocabulary & match.found)
    expected = set(gold) - match.found
    return match.places if any(rivals_in(said, word) & near for word in expected) else ()
