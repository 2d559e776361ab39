"""Denied words do not count, and a gold's own denial must be there."""

from collections.abc import Collection

from normeval.language.words import EXCLUSIONS, NEGATIONS, WEAK_NEGATIONS, word_set
from normeval.verdict.match import Match
from normeval.verdict.written import ends_with, starts_with

_EXCLUSION = "|".join(phrase.replace(" ", "[ ]") for phrase in sorted(EXCLUSIONS))
_DENIAL = rf"""
    (?<!none[ ])(?<!\bno[ ])
    \b(?: {"|".join(sorted(NEGATIONS))} | {_EXCLUSION} | unlike | rule[sd]?[ ]out )
    (?:[ ]\w+(?:ed|en|ade|orn|ung|uilt|eld)[ ](?:by|in|on|at))?
    (?:[ ](?:a|an|the|of|in|on|at|to|for|by|with|from|as|be|been|really|actually|called|named
            |option)){{0,3}} [ ]["'*(]*
    | \A\W*non?[ -]
"""
_IS = r"""["'*)]* [ ](?:is|was|are|would[ ]be|seems)[ ](?:\w+ly[ ])?"""
_CALLED_WRONG = rf"""{_IS}
    (?: wrong | incorrect | false | ruled[ ]out | a[ ](?:mistake|distractor|trap)
      | not[ ](?:it|(?:the[ ])?(?:right|correct|answer|one))
      | not[ ][\w ]+[;,][ ](?:\w+[ ]){{1,3}}(?:is|was)(?=\W*\Z) )
    \b (?![ ](?:about|to)\b)
"""
_OTHERS_SAY = r"""\b(?:some|many|people|others)[ ](?:(?:might|may|would|often)[ ])?
    (?:say|think|believe|guess|assume)[ ](?:(?:that|it|it's|is|was|the)[ ]){0,3}"""
_IS_NOT = rf"{_IS} not[ ]the[ ](\w+)"
_CUES = NEGATIONS | word_set(
    "no non except rather than instead anywhere anything anyone anybody unlike out "
    "say think believe guess assume wrong incorrect false mistake distractor trap"
)
_REACH = 5


def refuses(match: Match) -> Collection[int]:
    vocabulary = match.prediction.vocabulary
    # "Not more than" is a bound, which denies nothing.
    if not NEGATIONS.isdisjoint(match.words) and "than" not in match.words:
        return match.places if vocabulary.isdisjoint(NEGATIONS | WEAK_NEGATIONS) else ()
    mentions = match.mentions_near(match.prediction.positions_of_any(_CUES), _REACH, _REACH)
    return [n for mention in mentions if _is_denied(match, mention) for n in mention]


def _is_denied(match: Match, mention: range) -> bool:
    prediction = match.prediction
    after = prediction.after(mention[-1])
    if after == "?" and prediction.word_at(mention.stop) == "no":
        return True
    if (role := starts_with(_IS_NOT, after)) and role[1].casefold() in match.question_words:
        return True
    if starts_with(_CALLED_WRONG, after) or _denies_rest(match, after):
        return True
    before = prediction.before(mention[0])
    is_hearsay = starts_with(r",?[ ]but\b", after) and ends_with(_OTHERS_SAY, before)
    return bool(is_hearsay or ends_with(_DENIAL, before))


def _denies_rest(match: Match, after: str) -> bool:
    """The subject of a gold that is a sentence, and then "not": "profits did not rise"."""
    is_sentence = match.raw_gold.endswith(".") and match.content[-1] in match.missing
    return is_sentence and bool(starts_with(r"[ ](?:do|does|did|is|was|were|has)[ ]not\b", after))
