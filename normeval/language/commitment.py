"""Whether a text stands behind some of its words, or denies them, echoes them or offers a rival.

Each function is given the sentence before the words and the sentence after them.
"""

from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.cues import (
    DENIAL,
    DISMISSING,
    ELIMINATING,
    I_BELIEVED,
    MAYBE,
    MIGHT_BE,
    NEGATION_AFTER,
    OR,
    OTHERS_BELIEVE,
    RULED_OUT,
    VALUE_START,
    WRONG,
)
from normeval.language.numbers import has_digit
from normeval.language.sentences import REACH, ends_with, holds, starts_with
from normeval.language.stances import REFUSAL

# --- Denial

# The short words that may stand between a denial and what it denies.
_LINKS = (
    "a|an|the|of|in|on|at|to|for|by|with|from|as|be|been|really|actually|called|named|option"
    "|possibly|going|equal|exactly|about|around|roughly|approximately"
    "|der|die|das|im|aus|het|le|la|les|une?|à|en|de|el|los|las|una|é|foi|em|o|il|jest|в|на|из"
)
_UP_TO_WORDS = rf"""(?:[ ](?:{_LINKS})){{0,3}} (?:[ ]|(?<![a-z])) (?:["'*($\\]|\bl')*"""
_DENIAL = rf"""
    (?<!none[ ])(?<!\bno[ ]) (?: {DENIAL} | \b(?:unlike|no[ ]longer) )
    (?:,[ ](?:in[ ]fact|however|of[ ]course),)?
    (?:[ ]\w+(?:ed|en|ade|orn|ung|uilt|eld)[ ](?:by|in|on|at))?
    (?:[ ]have(?=[ ]been))? {_UP_TO_WORDS}
    | \A\W*non?[ -]
"""
_IS = r"""["'*)$]* [ ](?:is|was|are|would[ ]be|seems|ist|est|es|é|è)[ ](?:\w+ly[ ])?"""
_DENIED_AFTER = rf"""{_IS}
    not[ ] (?: it | (?:the[ ])?(?:answer|one) | the[ ](?:right|correct)
             | [\w ]+[;,][ ](?:\w+[ ]){{1,3}}(?:is|was)(?=\W*\Z) )
    \b (?![ ](?:about|to)\b)
    | [ *]*+ {NEGATION_AFTER}
"""
# Any verb will do before an amount: "it did not cost $5".
_DENIED_VERB = (
    r"\b(?:(?:do|does|did|will|would)[ ]not|never)[ ](?!only|just|until|exceed)[a-z]++[ ]"
)


def is_denied(before: str, words: str, after: str) -> bool:
    if has_digit(words[:5]) and not words[:2].istitle() and ends_with(_DENIED_VERB, before):
        return True
    is_negated = starts_with(_DENIED_AFTER, after) or ends_with(_DENIAL, before)
    return bool(is_negated) or _is_former_belief(before, after)


def denied_role(after: str) -> str:
    """The "capital" of "is not the capital"."""
    found = starts_with(rf"{_IS} not[ ]the[ ](\w+)", after)
    return found[1].casefold() if found else ""


# --- Belief

_THAT_IT_IS = r"[ ](?:(?:that|it|it's|is|was|the)[ ]){0,3}"
_CORRECTS = rf"[ ](?: (?-i:{VALUE_START}) | {WRONG} | (?:mistaken|meant)\b )"
# As in "I thought it was Lima, but wanted to be sure".
_ONLY_WAVERS = r",?[ ]but (?: [ ](?:i|let|you)\b | .*\b(?:sure|certain|check|verif|confirm) )"


def _is_former_belief(before: str, after: str) -> bool:
    if not starts_with(r",?[ ]but\b", after):
        return False
    if ends_with(OTHERS_BELIEVE + _THAT_IT_IS, before):
        return True
    is_given_up = holds(_CORRECTS, after) or not starts_with(_ONLY_WAVERS, after)
    return bool(is_given_up and ends_with(I_BELIEVED + _THAT_IT_IS, before))


# --- Dismissal

_CLAUSE_END = r"""["'*)$]* (?: [,.;:!] | \s*\Z | [ ](?:[(–—]|(?:and|because|since|as|too)\b) )"""
_DISMISSED_BEFORE = rf"""
    (?<!not[ ])(?<!never[ ]) (?: {DISMISSING} | {DENIAL}[ ]have ) {_UP_TO_WORDS}
"""
_DISMISSED_AFTER = rf"""
      {_IS} (?: {WRONG} | false\b ) (?![ ](?:about|to)\b)
    | {_IS} unlikely (?:[ ]to[ ]be[ ](?:it|the[ ]answer))? {_CLAUSE_END}
    | ["'*)$]* [ ](?:can|must|should)[ ]be[ ](?:\w+ly[ ])? {RULED_OUT}
    | (?: [ ]\( | :[ ] | [ ][-–—][ ] ) {WRONG} (?= [).,;] | \s*\Z )
"""
_ASKS_WHAT_FAILS = rf"""\b(?:which|what|who)\b [^.?]*? (?: {WRONG}
    | \b(?: false | unlikely | least[ ]likely | lacks? | not[ ]have | rule[sd]?[ ]out
          | eliminate | exclude | discard | dismiss )\b )
"""


def is_dismissed(before: str, after: str) -> bool:
    """Whether the words are called wrong, unlikely or lacking, or are ruled out."""
    if starts_with(_DISMISSED_AFTER, after) or ends_with(_DISMISSED_BEFORE, before):
        return True
    return bool(starts_with(_CLAUSE_END, after) and ends_with(ELIMINATING + _UP_TO_WORDS, before))


def asks_what_fails(question: str) -> bool:
    """Whether to dismiss a thing is to answer with it: "Which statement is false?"."""
    return bool(holds(_ASKS_WHAT_FAILS, question[-REACH:]))


# --- Refusal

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


def is_echoed(before: str, after: str) -> bool:
    """Whether the words stand in a refusal: "I cannot confirm that it was Lima"."""
    clause = compiled(_TURN).split(before)[-1]
    refusal = holds(REFUSAL, clause)
    # A clause that concedes ends at its comma: "while I cannot be sure, Lima seems right".
    if refusal and not holds(r"^\w*(?:[ ]\w+){0,2},", clause[refusal.end() :]):
        return not (starts_with(r"\W*(?:while|as|since)\b", clause) and "," in clause)
    return bool(starts_with(_UNSAID, after))


# --- Rivals

_ITEM = r"[^\s,;:]+(?:[ ][^\s,;:]+){0,2}"
_LINK = rf"""(?P<link> ,?[ ]{OR}[ ](?:{MAYBE}[ ])? | [,;][ ](?:but[ ])?{MAYBE},?[ ]
    | [ ]\((?:(?:{OR}[ ])?{MAYBE}|{OR})[ ] )"""
_NAME = r"(?-i:[A-ZÀ-Þ])\w+"
_RIVAL_AFTER = (
    rf"""["']? (?:[ ]{_NAME})? (?P<more>,[ ]{_ITEM}){{0,6}}? {_LINK} (?P<rival>{_ITEM})"""
)
_RIVAL_BEFORE = rf"""(?P<more>,[ ])? (?<![^\s,;:]) (?P<rival>[^\s,;:]++) {_LINK}
    (?:(?:the|an?|in|on)[ ]){{0,2}} ["']? (?:{_NAME}[ ])?"""
# In "possibly causing a rash or a fever", only the verb is in doubt.
_DOUBT = rf"\b(?:either|not[ ]sure|one[ ]of)\b|{MAYBE}(?![ ]\w+ing\b)|{MIGHT_BE}"
# These introduce two names for one thing.
_NAMING = r"\b(?:known|called|named|termed|referred|spelled|spelt|simply|just|more|also|about)\b"


class Rival(NamedTuple):
    """What is joined to some words by "or" or "maybe"."""

    text: str
    # Whether the two are two names for one thing, or the "or" is that of an aside.
    is_gloss: bool
    # Whether the sentence says that it does not know which.
    is_doubted: bool
    # After a comma, "or" as often explains a term: "sodium chloride, or table salt".
    may_explain: bool


def rival_of(before: str, after: str) -> Rival | None:
    found = starts_with(_RIVAL_AFTER, after) or ends_with(_RIVAL_BEFORE, before)
    if not found:
        return None
    is_other_name = holds(_NAMING, before[-30:] + found[0])
    return Rival(
        text=found["rival"],
        is_gloss=bool(is_other_name) or _starts_aside(found["more"]),
        is_doubted=bool(holds(_DOUBT, before[-80:] + found[0])),
        may_explain=found["link"] == ", or " and not found["more"],
    )


def _starts_aside(item: str | None) -> bool:
    """A participle or an adverb starts an aside with its own "or": "given daily or weekly"."""
    return bool(item and item.islower() and holds(r"\w(?:ed|en|ing|ly)\b", item))
