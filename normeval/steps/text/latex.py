"""LaTeX that only writes plain text another way. Nothing is computed or rearranged."""

import re
import unicodedata

from normeval.base.compiling import compiled
from normeval.steps.base import Step
from normeval.steps.registry import register_step

_TEXT = r"\\(?:text(?:bf|it|rm|tt|sf|normal)?|math(?:bf|it|rm|sf)|mbox|emph)\s?\{([^{}]*+)\}"
_SPACE = r"\\[ ,;:]|\\q?quad\b"
# A tie before a unit is a space; the space before a factor, as in 2 \pi, is none.
_TIE = r"~(?<=\d~)(?=\\)"
_GAP = r" (?<=\d )(?=[π√])"
# As in Pandoc, a dollar that closes a formula has no digit after it, so "$5 or $6" is money.
_FORMULA = r"""(?x)
    \$\$ ([^$]++) \$\$
  | \$ (?<![\w\\]\$) (?! \d[\d.,]*+ [-–/,;]?[ ]?[A-Za-z(]{2} [^$\\]*+ \$ )
       ( (?=[^\s$]) (?:\\.|[^$\\\n])++ (?<!\s) | [ ] (?=[^$\n]*?\\) (?:\\.|[^$\\\n])++ ) \$ (?!\d)
"""
_LAYOUT = r"\\(?:[()\[\]!]|(?:left|right)(?![a-zA-Z])\.?|(?:displaystyle|[bB]igg?[lr]?)\b)"
_NUMBER = r"\d++(?:[.,]\d++)*+"
_SYMBOL = r"[^\W\d_]"
# Longer terms would need brackets, which later steps drop: (a+b)/c is not a+b/c.
_FRACTION = rf"""(?x) \\frac [ ]?
    (?: \{{[ ]? ( -?(?:{_NUMBER})?(?:√{_NUMBER}|{_SYMBOL})? ) (?<![{{ ]) [ ]?\}} | (\d) ) [ ]?
    (?: \{{[ ]? ( √?{_NUMBER} | {_SYMBOL} ) [ ]?\}} | (\d) ) (?![\^_!])
"""
_ROOT = rf"\\sqrt[ ]?(?:\{{({_NUMBER}|{_SYMBOL})\}}|(\d))"
_SCRIPT = rf"([\^_])\{{([-+]?\d++|{_SYMBOL})\}}"
_GREEK = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi
    chi psi omega
"""
_SIGNS = {
    **{"times": "×", "cdot": "×", "div": "÷", "pm": "±", "approx": "≈", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">"},
    **{"degree": "°", "textdegree": "°", "percent": "%", "textdollar": "$", "pounds": "£"},
    **{"euro": "€", "ldots": "…", "dots": "…"},
    **{
        spell(name): spell(unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('mbd', 'md')}"))
        for name in _GREEK.split()
        for spell in (str.lower, str.capitalize)
    },
}


@register_step
class FoldLatex(Step):
    """Write plain LaTeX as text: `\\text`, simple fractions and roots, spacing, signs and `$...$`.

    It does no algebra, so `\\frac{2}{4}` is not `1/2`. The dollars of `$5 or $6` stay.
    """

    name = "fold_latex"
    examples = (
        ({}, r"$\frac{3}{4}$"),
        ({}, r"12,\!400\text{ km}"),
        ({}, r"3 \times 10^{4}"),
        ({}, r"45^\circ"),
    )

    def __call__(self, text: str) -> str:
        if "\\" not in text and "{" not in text and text.count("$") < 2:
            return text
        return plain if (plain := plain_latex(text)).strip() else text


def plain_latex(text: str) -> str:
    """`text` with its LaTeX as a person would type it."""
    text = compiled(_FORMULA).sub(lambda formula: (formula[1] or formula[2]).strip(), text)
    if "\\" not in text and "{" not in text:
        return text
    text = compiled(_LAYOUT).sub("", without_typesetting(compiled(_TIE).sub(" ", text)))
    text = compiled(r"\\([a-zA-Z]++)").sub(lambda name: _SIGNS.get(name[1], name[0]), text)
    text = compiled(_ROOT).sub(r"√\1\2", text)
    text = compiled(_GAP).sub("", text)
    text = compiled(_FRACTION).sub(_slashed, text)
    text = compiled(_SCRIPT).sub(r"\1\2", text)
    return text.replace("\\{", "{").replace("\\}", "}").strip()


def without_typesetting(formula: str) -> str:
    """`formula` without the commands that only choose a font or a spacing."""
    for _ in range(2):  # As in \textbf{\text{Oslo}}.
        formula = compiled(_TEXT).sub(r"\1", formula)
    formula = compiled(r"(?:\{,\}|,\\! ?|\\,)(?=\d{3}(?!\d))").sub(_thousands, formula)
    formula = compiled(_SPACE).sub(" ", formula.replace("{,}", ","))
    formula = compiled(r"\\[dtc]frac(?![a-zA-Z])").sub(r"\\frac", formula)
    formula = compiled(r"\^ ?(?:\\circ(?![a-z])|\{ ?\\circ ?\})").sub("°", formula)
    return compiled(r"\\([%$&#_])").sub(r"\1", formula).strip()


def _thousands(mark: re.Match[str]) -> str:
    return "," if mark.string[mark.start() - 1 : mark.start()].isdigit() else mark[0]


def _slashed(fraction: re.Match[str]) -> str:
    # Spaces keep 1\frac{1}{2} from 11/2, and \frac{1}{2}x from 1/2x.
    text, (start, end) = fraction.string, fraction.span()
    before, after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
    above, below = filter(None, fraction.groups())
    return f"{' ' * before}{above}/{below}{' ' * after}"
