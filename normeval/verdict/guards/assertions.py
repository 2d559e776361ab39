"""Guards for a gold that the prediction mentions but does not assert."""

from collections.abc import Collection

from normeval.base.compiling import compiled
from normeval.language.words import EXCLUSIONS, NEGATIONS, WEAK_NEGATIONS, word_set
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match
from normeval.verdict.stances import (
    REFUSAL,
    chosen_letters,
    given_stance,
    gold_letter,
    mentioned_letters,
    opening_stance,
)
from normeval.verdict.written import ends_with, holds, starts_with

# --- yes_no: a gold that begins with yes or no is not met by the other answer, nor by the word in
# passing.


def _other_yes_no(match: Match) -> Collection[int]:
    stance = opening_stance(match.raw_gold) if match.words[0] in ("yes", "no") else None
    if stance is None:
        return ()
    given = given_stance(match.prediction.raw, match.row.question)
    if given is None and len(match.words) > 1:
        # The rest of the gold may still be said without a yes or no.
        return match.prediction.positions(match.words[0])
    return () if given is stance else match.places


YES_NO_GUARD = Guard(
    name="yes_no",
    description="The other answer, or none, to a gold that begins with yes or no.",
    example=("I have no idea.", "no"),
    reason="wrong_yes_no",
    refuses=_other_yes_no,
)


# --- choices: a choice letter counts only if it is chosen, or is the only one named.


def _unchosen_letter(match: Match) -> Collection[int]:
    letter = gold_letter(match.raw_gold) if len(match.gold) == 1 else None
    if letter is None:
        return ()
    raw = match.prediction.raw
    named = chosen_letters(raw) or mentioned_letters(raw)
    is_article = not named and letter in "AI"
    return match.places if named - {letter} or is_article else ()


CHOICES_GUARD = Guard(
    name="choices",
    description="A choice letter that is mentioned but not chosen.",
    example=("B is tempting, but C is right.", "B"),
    reason="other_choice",
    refuses=_unchosen_letter,
)


# --- refusals: words inside a refusal or a doubt are echoed, not asserted.

# Every refusal has one of these words.
_REFUSAL_CUES = word_set(
    "not cannot no never unable impossible hard difficult insufficient unclear unsure uncertain "
    "unknown doubt nothing none neither"
)
_REFUSAL_REACH, _LONGEST_REFUSAL = 30, 8
# One of these ends the refusal, and what follows is asserted again.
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


def _echoed_words(match: Match) -> Collection[int]:
    words = match.prediction.words
    refusals = [
        n
        for n in match.prediction.positions_of_any(_REFUSAL_CUES)
        if holds(REFUSAL, " ".join(words[max(n - 1, 0) : n + _LONGEST_REFUSAL]))
    ]
    mentions = match.mentions_near(refusals, _REFUSAL_REACH, _LONGEST_REFUSAL)
    # A gold may itself say that something is not known.
    if not mentions or holds(REFUSAL, match.raw_gold):
        return ()
    return match.positions_where(_is_echo, mentions)


def _is_echo(match: Match, mention: range) -> bool:
    prediction = match.prediction
    clause = compiled(_TURN).split(prediction.before(mention[0]))[-1]
    refusal = holds(REFUSAL, clause)
    # A clause that concedes ends at its comma: "while I cannot be sure, Lima seems right".
    if refusal and not holds(r"^\w*(?:[ ]\w+){0,2},", clause[refusal.end() :]):
        return not (starts_with(r"\W*(?:while|as|since)\b", clause) and "," in clause)
    return bool(starts_with(_UNSAID, prediction.after(mention[-1])))


REFUSALS_GUARD = Guard(
    name="refusals",
    description="Words that a refusal or a doubt only echoes.",
    example=("The text does not say whether it was Lima.", "Lima"),
    reason="refusal",
    refuses=_echoed_words,
)


# --- negation: denied words do not count, and a gold's own denial must be there.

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
_DENIAL_CUES = NEGATIONS | word_set(
    "no non except rather than instead anywhere anything anyone anybody unlike out "
    "say think believe guess assume wrong incorrect false mistake distractor trap"
)
_DENIAL_REACH = 5


def _denied_words(match: Match) -> Collection[int]:
    vocabulary = match.prediction.vocabulary
    # "Not more than" is a bound, which denies nothing.
    if not NEGATIONS.isdisjoint(match.words) and "than" not in match.words:
        return match.places if vocabulary.isdisjoint(NEGATIONS | WEAK_NEGATIONS) else ()
    cues = match.prediction.positions_of_any(_DENIAL_CUES)
    mentions = match.mentions_near(cues, _DENIAL_REACH, _DENIAL_REACH)
    return match.positions_where(_is_denied, mentions)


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


NEGATION_GUARD = Guard(
    name="negation",
    description="Words that are denied or called wrong, and a prediction that lacks the gold's "
    "own 'not'.",
    example=("Bergen, not Oslo", "Oslo"),
    reason="negated",
    revision=2,
    refuses=_denied_words,
)
