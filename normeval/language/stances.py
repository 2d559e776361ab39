"""Whether a text says yes, no, or that it cannot tell."""

from normeval.language.sentences import REACH, holds, plainly, starts_with
from normeval.language.withdrawals import withdrawal

# A text that says it cannot tell.
REFUSAL = r"""
    \b(?: (?: cannot | (?:can|could)[ ]not | (?:no[ ]way|unable|not[ ]able|impossible
                |not[ ]possible|hard|difficult)[ ]to )
          [ ](?:\w+ly[ ])?(?:be[ ])?
          (?:confirm|verif|determin|say|tell|find|answer|provid|know|conclud|calculat|comput
            |identif|help|browse|access|comment|assess|recall|remember)
        | (?:not|never)[ ](?:\w+ly[ ])?
          (?:says?|state[sd]?|mention(?:s|ed)?|specif(?:y|ies|ied)|indicate|confirm(?:ed)?|names?|discuss
            |address|known?|sure|certain|clear|aware|think|believe|recall|remember)\b
        | not[ ](?:\w+ly[ ])?(?:have|provide|contain|include|give|offer|see|find)[ ](?:\w+[ ]){0,3}
          (?:information|data|details?|access|evidence|figures?|records?)\b
        | (?:no|not[ ]enough|insufficient)[ ](?:\w+[ ])?
          (?:information|data|mention|evidence|indication|record|idea)\b
        | (?:nothing|none|neither|no)[ ](?:\w+[ ]){1,4}
          (?:say|state|suggest|show|indicate|confirm|mention|name)s?[ ](?:that|whether|if)\b
        | (?:unclear|unsure|uncertain)\b | unknown[ ](?:if|whether) | i[ ]doubt )
"""

_YES_NO = r"(?P<yes>yes|yeah|yep)|no|nope"
_TRUE_FALSE = rf"(?P<true>true|correct|indeed|absolutely(?![ ]not))|false|incorrect|{_YES_NO}"
# "No. 5", "no idea" and "Yes Minister" answer nothing.
_ALONE = r"(?= \W{0,8}\Z | [*_\"']{0,3}[ ]?(?:[,;:!\n—–(]|-[ ]|\.(?![ ]?\d)) )"
_GOES_ON = r"(?= [ ](?:it|he|she|they|there|the|that|this|both|because|but|and|i|we|you)\b )"
_OPENING = rf"\W{{0,8}} (?:{_YES_NO}) {_ALONE}"
_GIVEN = rf"""
    (?: \A\W{{0,8}} | [.!,:;\n—][\s*"']{{1,4}}
      | \b(?:answer[ ](?:is|would[ ]be)|i(?:'d|[ ]would)?[ ](?:say|think)|so)[\s:*"']{{1,4}} )
    (?:{_TRUE_FALSE}) (?:{_ALONE}|{_GOES_ON})
"""
_LINK = r"\W{1,3}(?:(?:or|and|maybe)\W{1,3}){0,2}"
_BOTH = rf"\b(?:yes{_LINK}no|no{_LINK}yes)\b(?![ ](?!or\b|yes\b|no\b)\w)"
_CANNOT_TELL = r"\W*i[ ](?:do[ ]not[ ]know|have[ ]no[ ]idea|cannot[ ](?:say|tell)|am[ ]not[ ]sure)"
_POLAR_QUESTION = r"\W*(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\b"


def opening_stance(text: str) -> bool | None:
    """True or False for a text that begins with the answer yes or no."""
    found = starts_with(_OPENING, text)
    return bool(found["yes"]) if found else None


def says_both(text: str) -> bool:
    return bool(holds(_BOTH, text[:REACH]))


def stated_stance(text: str, question: str | None) -> bool | None:
    text = plainly(text)
    if says_both(text):
        return None
    if found := holds(_GIVEN, text):
        is_doubt = starts_with(_CANNOT_TELL, text[found.end() :])
        if taken_back := withdrawal(text[: found.end() + REACH], found.end()):
            found = holds(_GIVEN, text[taken_back.end() :])
        return bool(found["yes"] or found["true"]) if found and not is_doubt else None
    if question and starts_with(_POLAR_QUESTION, question) and not holds(REFUSAL, text):
        opening = text[:REACH].partition(". ")[0]
        return False if holds(r"\b(?:not(?![ ]only)|never|neither)\b", opening) else None
    return None
