"""Denied words do not count, and a gold's own denial must be there."""

from collections.abc import Collection

from normeval.lexicon.words import EXCLUSIONS, NEGATIONS, WEAK_NEGATIONS, word_set
from normeval.verdict.match import Match
from normeval.verdict.written import ends_with, starts_with

_EXCLUSION = "|".join(phrase.replace(" ", "[ ]") for phrase in sorted(EXCLUSIONS))
_DENIAL = rf"""
    \b(?: {"|".join(sorted(NEGATIONS))} | {_EXCLUSION} | unlike | rules?[ ]out | ruled[ ]out )
    (?:[ ](?:a|an|the|of|in|on|at|to|for|by|with|from|as|be|been|really|actually|called|named
            |located|option)){{0,3}} [ ]["'*(]*
    | \A\W*non?[ -]
"""
_CALLED_WRONG = r"""
    ["'*)]* [ ](?:is|was|are|would[ ]be|seems)[ ](?:\w+ly[ ])?
    (?: wrong | incorrect | false | ruled[ ]out | a[ ](?:mistake|distractor|trap)
      | not[ ](?:it|(?:the[ ])?(?:right|correct|answer|one))) \b (?![ ](?:about|to)\b)
    | \?[ ]no\b
"""
_CUES = NEGATIONS | word_set(
    "no non except rather other instead but unlike out wrong incorrect false mistake distractor trap"
)
_REACH = 5


def refuses(match: Match) -> Collection[int]:
    vocabulary = match.prediction.vocabulary
    # "Not more than" is a bound, which denies nothing.
    if not NEGATIONS.isdisjoint(match.words) and "than" not in match.words:
        return match.places if vocabulary.isdisjoint(NEGATIONS | WEAK_NEGATIONS) else ()
    if _CUES.isdisjoint(vocabulary):
        return ()
    return [n for mention in match.mentions if _is_denied(match, mention) for n in mention]


def _is_denied(match: Match, mention: range) -> bool:
    prediction = match.prediction
    if _CUES.isdisjoint(prediction.around(mention[0], mention[-1], _REACH)):
        return False
    return bool(
        ends_with(_DENIAL, prediction.before(mention[0]))
        or starts_with(_CALLED_WRONG, prediction.after(mention[-1]))
    )
