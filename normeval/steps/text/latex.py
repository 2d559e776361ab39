"""LaTeX that only writes plain text another way. Nothing is computed or rearranged."""

import re

from normeval.base.compiling import compiled
from normeval.language.formulas import find_formulas, with_tuple_spaced
from normeval.language.notation import IN_DOLLARS, LAYOUT, SIGNS, without_typesetting
from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class FoldLatex(Step):
    """Write LaTeX as a person would type it: `\\text`, fractions, roots, signs and `$...$`.

    Brackets keep every grouping. It does no algebra, so `\\frac{2}{4}` is not `1/2`. The dollars
    of `$5 or $6` stay.
    """

    name = "fold_latex"
    revision = 3
    examples = (
        ({}, r"$\frac{3}{4}$"),
        ({}, r"12,\!400\text{ km}"),
        ({}, r"3 \times 10^{4}"),
        ({}, r"2^{n-1} + \frac{a+b}{c}"),
    )

    def __call__(self, text: str) -> str:
        if "\\" not in text and "{" not in text and text.count("$") < 2:
            return text
        return plain if (plain := plain_latex(text)).strip() else text


def plain_latex(text: str) -> str:
    """`text` with its LaTeX as a person would type it."""
    text = compiled(IN_DOLLARS).sub(_without_dollars, text)
    if "\\" not in text and "{" not in text:
        return text
    # A tie before a unit is a space.
    text = without_typesetting(compiled(r"~(?<=\d~)(?=\\)").sub(" ", text))
    pieces, done = [], 0
    for start, end, notation, _ in find_formulas(text):
        if "\\" in text[start:end] or "{" in text[start:end]:
            pieces += [_plain_prose(text[done:start]), notation]
            done = end
    return "".join([*pieces, _plain_prose(text[done:])]).strip()


def _without_dollars(formula: re.Match[str]) -> str:
    return with_tuple_spaced((formula[1] or formula[2]).strip())


def _plain_prose(text: str) -> str:
    text = compiled(LAYOUT).sub("", text)
    text = compiled(r"\\([a-zA-Z]++)").sub(lambda name: SIGNS.get(name[1], name[0]), text)
    return text.replace("\\{", "{").replace("\\}", "}")
