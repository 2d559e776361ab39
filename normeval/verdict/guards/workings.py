"""A number that only goes into a sum is not the answer that the sum gives."""

from collections.abc import Collection

from normeval.verdict.match import Match
from normeval.verdict.written import starts_with

_OPERATOR = r"[-+*/×÷−x^]"
# What follows an operand: perhaps more of the sum, and then its result.
_REST_OF_SUM = rf"%?(?:[ )]*+{_OPERATOR}[ ($€£]*+[\d.,]++%?){{0,9}}[ )]*+=[ ]?[-$€£]*\d"


def refuses(match: Match) -> Collection[int]:
    prediction = match.prediction
    if "=" not in prediction.raw or "=" in match.raw_gold:
        return ()
    return [
        position
        for position, word in match.places.items()
        if word[:1].isdigit() and starts_with(_REST_OF_SUM, prediction.after(position))
        if prediction.before(position).rstrip(" $€£")[-1:] != "="
    ]
