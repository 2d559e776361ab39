"""What a text commits to, where the answer is yes or no, or a choice letter."""

from normeval.steps.compiling import compiled
from normeval.steps.extraction.choices import ExtractChoice
from normeval.verdict.written import REACH, holds, starts_with, without_accents

_YES_NO = r"(?P<yes>yes|yeah|yep)|no|nope"
_TRUE_FALSE = rf"(?P<true>true|correct|indeed|absolutely(?![ ]not))|false|incorrect|{_YES_NO}"
# "No. 5", "no idea" and "Yes Minister" answer nothing.
_ALONE = r"(?= \W*\Z | [*_\"']*[ ]?(?:[,;:!\n—–(]|-[ ]|\.(?![ ]?\d)) )"
_GOES_ON = r"(?= [ ](?:it|he|she|they|there|the|that|this|both|because|but|and|i|we|you)\b )"
_OPENING = rf"\W{{0,8}} (?:{_YES_NO}) {_ALONE}"
_GIVEN = rf"""
    (?: \A\W{{0,8}} | [.!,:;\n—][\s*"']{{1,4}} | \b(?:answer[ ](?:is|would[ ]be)|say|so)[\s:*"']{{1,4}} )
    (?:{_TRUE_FALSE}) (?:{_ALONE}|{_GOES_ON})
"""
_BOTH = r"\b(?:yes\W{1,3}(?:(?:or|and|maybe)\W{1,3}){0,2}no|no\W{1,3}(?:(?:or|and|maybe)\W{1,3}){0,2}yes)\b(?![ ]\w)"
_POLAR_QUESTION = r"\W*(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\b"
# A text that says it cannot tell.
REFUSAL = r"""
    \b(?: (?:cannot|can[ ]not|could[ ]not|unable[ ]to|not[ ]able[ ]to|impossible[ ]to
              |not[ ]possible[ ]to|no[ ]way[ ]to|hard[ ]to|difficult[ ]to)
          [ ](?:\w+ly[ ])?(?:be[ ])?
          (?:confirm|verif|determin|say|tell|find|answer|provid|know|conclud|calculat|comput|identif)
        | (?:not|never)[ ](?:\w+ly[ ])?
          (?:say|state|stated|mention|mentioned|specify|specified|indicate|confirm|know|known|sure
            |certain|clear|aware|think|believe)\b
        | not[ ](?:\w+ly[ ])?(?:have|provide|contain|include|give|offer|see|find)[ ](?:\w+[ ]){0,3}
          (?:information|data|details?|access|evidence|figures?|records?)\b
        | (?:no|not[ ]enough|insufficient)[ ](?:\w+[ ])?
          (?:information|data|mention|evidence|indication|record|idea)\b
        | unclear | unsure | uncertain | unknown[ ](?:if|whether) | i[ ]doubt )
"""

_LETTER = r"(?<![\w'.-])(?![AI] (?!is\b|and\b|or\b)[a-z])[A-J](?![\w'+#-]|\.\w)"


def opening_stance(text: str) -> bool | None:
    """True or False for a text that begins with the answer yes or no."""
    found = starts_with(_OPENING, text)
    return found and bool(found["yes"])


def says_both(text: str) -> bool:
    return bool(holds(_BOTH, text[:REACH]))


def given_stance(text: str, question: str | None) -> bool | None:
    """The first yes or no that a prediction gives, or else a plain denial of a polar question."""
    text = without_accents(text).replace("an't", "annot").replace("n't", " not")
    if says_both(text):
        return None
    if found := holds(_GIVEN, text):
        is_doubt = starts_with(r"\W*i[ ]", text[found.end() :]) and holds(REFUSAL, text[:REACH])
        return None if is_doubt else bool(found["yes"] or found["true"])
    if question and starts_with(_POLAR_QUESTION, question) and not holds(REFUSAL, text):
        opening = text[:REACH].partition(". ")[0]
        return False if holds(r"\b(?:not(?![ ]only)|never|neither)\b", opening) else None
    return None


def gold_letter(gold: str) -> str | None:
    found = len(gold) < 16 and compiled(r"\s*(?:\\text\{)?[(\[]?([A-J])[)\].}]*\s*").fullmatch(gold)
    return found[1] if found else None


def mentioned_letters(text: str) -> set[str]:
    """Capitals that stand alone. "A patient" and "I think" name no choice."""
    return set(compiled(_LETTER).findall(text))


def chosen_letters(text: str) -> set[str]:
    chosen = ExtractChoice()(text)
    return set(chosen.split()) if compiled("[A-J](?: [A-J])*").fullmatch(chosen) else set()
