"""An answer that is a formula from end to end."""

from normeval.language.maths.reading import MOST_CHARACTERS
from normeval.language.maths.spelling import bare_formula, with_thousands_joined
from normeval.language.notation import linear_notation
from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class FoldFormula(Step):
    """Take the whole text for one formula, and give it one spelling.

    Spacing, fonts, `\\left`, needless braces and separators of thousands go. Case, grouping, order
    and every operator stay. A text of over 1,000 characters loses only its whitespace.
    """

    name = "fold_formula"
    examples = (
        ({}, r"$\left( \dfrac{1}{2},\ x^{2} \right)$"),
        ({}, r"12{,}400"),
        ({}, r"2^{n - 1}"),
    )

    def __call__(self, text: str) -> str:
        if text.isdecimal():
            return text
        if len(text) > MOST_CHARACTERS:
            return "".join(text.split())
        return linear_notation(with_thousands_joined(bare_formula(text))) or text.strip()
