"""Words inside a refusal or a doubt are echoed, not asserted."""

from collections.abc import Collection

from normeval.language.words import word_set
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.stances import REFUSAL
from normeval.verdict.written import holds, starts_with

# Every refusal has one of these words.
_CUES = word_set(
    "not cannot no never unable impossible hard difficult insufficient unclear unsure uncertain "
    "unknown doubt nothing none neither"
)
_REACH, _LONGEST_REFUSAL = 30, 8
# After one of these the text speaks for itself again.
_TURN = r"""(?ix) [;:—–] | [ ]-[ ]
    | \b(?:but|however|though|although|yet|beyond|except|other[ ]than|apart[ ]from|besides
          |only[ ]that|because)\b
    | ,[ ](?:and[ ]|so[ ])?
      (?:i|it|he|she|they|there|the|this|we|my|as|which|probably|perhaps|maybe)\b
"""
_UNSAID = r"""
    ["']? (?:[ ]\w+){0,4}? [ ](?: (?:is|are|was|were)[ ](?:not|never)[ ](?:\w+ly[ ])?
                         (?:mentioned|stated|specified|confirmed)
                       | (?:cannot|could[ ]not)[ ]be[ ](?:confirmed|verified|determined)
                       | (?:is|remains)[ ](?:unclear|uncertain) )
"""


def refuses(match: Match) -> Collection[int]:
    words = match.prediction.words
    refusals = [
        n
        for n in match.prediction.positions_of_any(_CUES)
        if holds(REFUSAL, " ".join(words[max(n - 1, 0) : n + _LONGEST_REFUSAL]))
    ]
    mentions = match.mentions_near(refusals, _REACH, _LONGEST_REFUSAL)
    # A gold may itself say that something is not known.
    if not mentions or holds(REFUSAL, match.raw_gold):
        return ()
    return [n for mention in mentions if _is_echo(match, mention) for n in mention]


def _is_echo(match: Match, mention: range) -> bool:
    prediction = match.prediction
    clause = compiled(_TURN).split(prediction.before(mention[0]))[-1]
    refusal = holds(REFUSAL, clause)
    # A clause that concedes ends at its comma: "while I cannot be sure, Lima seems right".
    if refusal and not holds(r"^\w*(?:[ ]\w+){0,2},", clause[refusal.end() :]):
        return not (starts_with(r"\W*(?:while|as|since)\b", clause) and "," in clause)
    return bool(starts_with(_UNSAID, prediction.after(mention[-1])))
