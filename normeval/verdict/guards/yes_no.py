"""A gold that begins with yes or no is not met by the other answer, nor by the word in passing."""

from collections.abc import Collection

from normeval.verdict.match import Match
from normeval.verdict.stances import given_stance, opening_stance


def refuses(match: Match) -> Collection[int]:
    stance = opening_stance(match.raw_gold) if match.words[0] in ("yes", "no") else None
    if stance is None:
        return ()
    given = given_stance(match.prediction.raw, match.row.question)
    if given is None and len(match.words) > 1:
        # The rest of the gold may still be said without a yes or no.
        return match.prediction.positions(match.words[0])
    return () if given is stance else match.places
