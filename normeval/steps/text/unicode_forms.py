"""Unicode normalization forms, accents and scripts."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Any, Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.engine.compiling import compiled
from normeval.steps.engine.shortcuts import map_foreign, non_ascii
from normeval.steps.registry import register_step

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]
_PIECE = 1000
_RAISED = "[⁰¹²³⁴-⁹]"
_POWER_OF_LETTER = rf"""(?x) {_RAISED}
    (?: (?<=(?<![^\W\d])[A-Za-z].) | (?<=(?<![^\W\d])[a-zπ][a-z].) ) {_RAISED}*+ (?![⁺⁻])
"""
_ACCENTS = "[\u0300-\u036f](?<=[A-Za-zΑ-ω].)[\u0300-\u036f]*"


@register_step
class UnicodeNormalize(Step):
    """Put the text in a Unicode normalization form, so that equivalent spellings agree."""

    name = "unicode_normalize"
    examples = (
        ({"form": "NFKC"}, "ﬁnal ＡＢＣ"),
        ({"form": "NFKC", "keep_values": True}, "10² 1½ H₂O"),
    )

    form: Form = Field(
        default="NFC",
        description="The K forms also fold widths, ligatures and superscripts (10² becomes 102).",
    )
    keep_values: bool = Field(
        default=False,
        description="Under a K form, write 10² as 10^2 and 1½ as 1 1/2, so that no value changes.",
    )
    keep_powers: bool = Field(
        default=False,
        description="Under a K form, also write x² as x^2. Footnotes and charges (Ca²⁺) stay bare.",
    )

    def __call__(self, text: str) -> str:
        if text.isascii():
            return text
        if self.keep_powers and "K" in self.form and compiled(_RAISED).search(non_ascii(text)):
            text = compiled(_POWER_OF_LETTER).sub(r"^\g<0>", text)
        return map_foreign(self._in_form, text)

    def _in_form(self, text: str) -> str:
        if self.keep_values and "K" in self.form:
            text = _small_digits().sub(_spell_out, text).replace("⁄", "/")
        return _normalize(self.form, text)


def _normalize(form: Form, text: str) -> str:
    """`unicodedata.normalize`, which alone takes quadratic time to sort a long run of marks."""
    if len(text) > _PIECE:
        decomposed: Form = "NFKD" if "K" in form else "NFD"
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        characters = "".join(unicodedata.normalize(decomposed, piece) for piece in pieces)
        runs = groupby(characters, key=lambda character: unicodedata.combining(character) > 0)
        text = "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
    return unicodedata.normalize(form, text)


@cache
def _small_digits() -> re.Pattern[str]:
    return re.compile(
        rf"(?P<fraction>[¼-¾⅐-⅞]|{_RAISED}{{1,9}}[⁄/][₀-₉]+)"
        rf"|(?P<power>(?:(?<=[\d)])⁺?|⁻){_RAISED}+|(?<=\d)ⁿ)"
        r"|(?P<base>(?<=\d)[₀-₉]+)"
    )


def _spell_out(match: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", match[0]).replace("−", "-")
    if match.lastgroup == "fraction":
        return " " + plain if match.string[match.start() - 1 : match.start()].isdigit() else plain
    return ("^" if match.lastgroup == "power" else "_") + plain


# Letters that Unicode does not decompose.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦıŧŦ", "oOlLdDdDhHitT", strict=True))
    | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ß": "ss", "ẞ": "SS", "þ": "th", "Þ": "Th"}
)


@register_step
class FoldAccents(Step):
    """Remove accents from Latin and Greek letters, and write ø, ł, æ and the like in ASCII.

    Other scripts keep their marks, which there are vowels or make different letters (कि, й, が).
    """

    name = "fold_accents"
    examples = (({}, "Röntgen, Tromsø, कि"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else map_foreign(_without_accents, text)


def _without_accents(text: str) -> str:
    letters = _normalize("NFD", text).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", compiled(_ACCENTS).sub("", letters))


@register_step
class SplitCharacters(Step):
    """Make a token of each character of the scripts that are written without spaces.

    These are Chinese, Japanese, Thai, Lao, Khmer and Myanmar. A mark stays with its letter.
    """

    name = "split_characters"
    examples = (({}, "北京大学 MBA"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else str(_unspaced().sub(r" \g<0> ", text))

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("regex",)


@cache
def _unspaced() -> Any:
    import regex

    scripts = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
    return regex.compile(rf"(?!\d)[{scripts}]\p{{M}}*")
