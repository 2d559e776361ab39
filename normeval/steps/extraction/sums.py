"""A worked sum, such as `14 + 9 = 23`, stands for its result."""

from normeval.base.compiling import compiled
from normeval.language.cues import NEGATION, OR
from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.lists import AND
from normeval.language.numbers import DIGIT_GROUPS
from normeval.steps.text.latex import plain_latex

_LONGEST_SUM = 400
_EQUALS = r"(?<![<>!=])[=＝≈](?![=>])"
_OPERATION = rf"""(?x)
    [\d)%²³!] [ ]? (?:[^\W\d]{{2,}}+[ ]?)? (?:[-+−–*×x·/÷^]|of[ ])
    [ ]? [-(\[{CURRENCY_SIGNS}√]*+ \.?\d
  | √\d | \d!
"""
# A letter on its own is an unknown, unless it is the x between two factors.
_UNKNOWN = r"(?<![^\W\d])(?!(?<=[\d)])x\d|(?<=[\d)] )x [\d($]|(?<=\d )[mgshL]\b)[^\W\d_](?![^\W\d])"
_RESULT = rf"""(?x)
    [-−]? [{CURRENCY_SIGNS}]? [-−]? \.?{DIGIT_GROUPS} (?:[ ]{DIGIT_GROUPS})? (?:[^\d=+*×]|\^[23])*+
"""
_SEVERAL = rf"[,;]\s|\n|{OR}|{AND}|{NEGATION}|\bbut\b"


def result_of(answer: str) -> str:
    """The result, if `answer` is one chain of arithmetic. Equations with unknowns stay whole."""
    if len(answer) > _LONGEST_SUM or not compiled(r"[=＝≈]|\\approx").search(answer):
        return answer
    plain = plain_latex(answer).replace("**", "")
    *sides, result = map(str.strip, compiled(_EQUALS).split(plain))
    if not sides or not compiled(_RESULT).fullmatch(result) or compiled(_SEVERAL).search(plain):
        return answer
    worked = next((side for side in reversed(sides) if compiled(_OPERATION).search(side)), "")
    return result if worked and not compiled(_UNKNOWN).search(worked) else answer
