"""The marks of a whole answer that say nothing of its value: dollars, and commas in numbers."""

import re

from normeval.base.compiling import compiled
from normeval.language.notation import IN_DOLLARS, without_typesetting

_THOUSANDS = r"(?<![\d.^_])(?<!\d,)[1-9]\d{0,2}(?:(?:,\d{3})++|(?: \d{3})++)(?![\d]|,\d)"
_OPENING, _CLOSING = r"[(\[]|\\\{|\\langle", r"[)\]]|\\\}|\\rangle"
_OTHER_FONTS = r"\\(?:boldsymbol|bm|underline|(?:text|math)(?:bf|it|rm)?(?= ?\{)|rm|bf)(?![a-zA-Z])"


def bare_formula(text: str) -> str:
    """The answer without the dollars around its formulas, its fonts and its full stop."""
    if "$" in text:
        text = compiled(IN_DOLLARS).sub(r"\1\2", text)
    if "\\" in text or "{" in text:
        text = compiled(r"(?<!\\)\\[()\[\]]|~").sub(" ", text)
        text = compiled(_OTHER_FONTS).sub("", without_typesetting(text))
    text = " ".join(text.split())
    return text if text.endswith(("..", r"\right.")) else text.removesuffix(".").rstrip()


def with_thousands_joined(formula: str) -> str:
    """`12,400` as `12400`. In brackets, as in `(2,100)`, a comma parts two numbers."""

    def joined(number: re.Match[str]) -> str:
        before = formula[: number.start()]
        depth = len(compiled(_OPENING).findall(before)) - len(compiled(_CLOSING).findall(before))
        is_list = depth > 0 and "," in number[0] and ",0" not in number[0]
        return number[0] if is_list else number[0].replace(",", "").replace(" ", "")

    return compiled(_THOUSANDS).sub(joined, formula)
