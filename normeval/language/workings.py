"""Whether a number goes into a calculation or a comparison, and so is not what a text answers.

Each function is given the text before the number, the text after it, or both.
"""

from normeval.language.numbers import DIGIT_GROUPS
from normeval.language.sentences import ends_with, starts_with
from normeval.language.words import APPROXIMATELY, word_set

# What may stand between a word and the number that it leads to.
ABOUT = rf"(?:(?:{APPROXIMATELY}|[~≈])[ ]?)?"

# These are operators wherever they stand. A dash, a slash or an x may also make a range, a date or
# a size.
_SURE_OPERATOR = r"[+*×÷^]"
_OPERATOR = rf"(?:{_SURE_OPERATOR}|[-−/x])"
_SURELY_BEFORE = rf"[\d%)][ ]?{_SURE_OPERATOR}[ (]* | \broot[ ]of[ ]"
_SURELY_AFTER = rf"[ )]*+{_SURE_OPERATOR}[ ($€£]*+\d | [ ](?:squared|cubed|dozen|and[ ]a[ ]half)\b"
# "The first half of" and "the third of" take no share of a number.
_MULTIPLE_OF = r"""
    (?: (?<!first[ ])(?<!second[ ])(?<!last[ ])(?<!latter[ ])(?<![\w-]) (?:one[ -])?half
      | \b(?:an?|one|two|three|four) [ -] (?:third|quarter|fourth|fifth|sixth|eighth|tenth)s?
      | \d/\d++ | % | \bper[ ]?cent ) [ ]of[ ]
    | \b(?:twice|double|triple)[ ]
"""
# A sum has one of these signs, or one of these words within two words of its operand. A
# tolerance may have made a 2 of "twice".
SUM_SIGNS = "=+*×÷^-−"
SUM_WORDS = word_set("of twice 2 double triple squared cubed dozen half")
# What follows an operand: perhaps more of the sum, and then its result.
_REST_OF_SUM = rf"(?:[ )]*+{_OPERATOR}[ ($€£]*+{DIGIT_GROUPS}%?){{0,9}}[ )]*+=[ ]?[-$€£]*\d"
_MAY_OPERATE = r"(?:[\w)%][ ]?[-−–x·]|√|\\[a-z]++|\b(?:of|and|minus|mod|over|from|by))[ ]?"

_WHICH = r"[ ](?:(?:the|an?)[ ])?(?:(?:last|prior|previous)[ ]year's[ ])?"
_OPERATION_BEFORE = rf"""(?:
      \b(?: plus | less | times | (?:divid|multipl)\w+(?:[ ]\w+)?[ ]by ) {_WHICH}
    | (?:{_SURE_OPERATOR}|/)[ ]?\(* | [\d)%][ ][-−x][ ]\(* ) {ABOUT}
"""
_OPERATION_AFTER = rf"""[ )]*(?:{_SURE_OPERATOR}|[/=]|[-−x][ ])[ (]*[-$€£\d]
    | [ ](?:decimal|divided|multiplied|plus|minus)\b"""
_COMPARISON = rf"""
    \b(?: from | than | versus | vs\.? | compared[ ](?:to|with) | against | not | including
        | includes | of[ ]which | for[ ](?:every|each) | per | out[ ]of ) {_WHICH} {ABOUT}
"""


def is_operand(before: str, after: str) -> bool:
    """Whether it surely only goes into a sum, as 14 and 9 do in "14 + 9 = 23"."""
    if ends_with(_SURELY_BEFORE, before) or starts_with(_SURELY_AFTER, after):
        return True
    if not starts_with(_REST_OF_SUM, after):
        return False
    # A whole side of an equation is no operand: the 23 of "23 = 14 + 9".
    ends_side = after.lstrip().startswith("=")
    return not ends_side or follows_operation(before) or bool(ends_with(_MAY_OPERATE, before))


def is_multiplied(before: str) -> bool:
    """As the 80 of "half of 80" and of "twice 80" is."""
    return bool(ends_with(_MULTIPLE_OF, before, reach=20))


def follows_operation(before: str) -> bool:
    """Whether anything that may be an operation leads to it, in signs or in words."""
    return bool(ends_with(_OPERATION_BEFORE, before))


def precedes_operation(after: str) -> bool:
    return bool(starts_with(_OPERATION_AFTER, after))


def is_compared(before: str) -> bool:
    """Whether it is what another number is set against, or a part of one: "up from 5"."""
    return bool(ends_with(_COMPARISON, before))
