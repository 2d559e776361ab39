"""What readers of a script take for the same text."""

import re
import unicodedata

from normeval.language.numbers import has_digit
from normeval.language.numerals import ORDINAL_SUFFIX
from normeval.steps.base import Step
from normeval.steps.engine.compiling import compiled
from normeval.steps.engine.shortcuts import non_ascii
from normeval.steps.registry import register_step


@register_step
class FoldDigits(Step):
    """Write the digits of every script as 0 to 9, and Arabic separators as `.` and `,`."""

    name = "fold_digits"
    examples = (({}, "१९४७, ٣٫٥, ๒๕๖๐"),)

    def __call__(self, text: str) -> str:
        return ascii_digits(text)


def ascii_digits(text: str, decimal: str = ".", group: str = ",") -> str:
    def replace(match: re.Match[str]) -> str:
        return {"٫": decimal, "٬": group}.get(match[0]) or str(unicodedata.decimal(match[0]))

    if text.isascii() or not compiled(r"[\d٫٬]").search(non_ascii(text)):
        return text
    return compiled(r"[^\D0-9]|[٫٬](?=\d)").sub(replace, text)


_SAME_LETTERS = str.maketrans(
    "İёЁάέήίόύώΐΰΆΈΉΊΌΎΏکی",
    "iеЕαεηιουωϊϋΑΕΗΙΟΥΩكي",
)
_OPTIONAL_MARKS = r"""(?x)
    [\u064b-\u0652\u0670\u0640]                              # Arabic vowel points and tatweel
    | [\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]    # Hebrew points and cantillation
    | (?<=[аеиоуыэюяіїєАЕИОУЫЭЮЯІЇЄ]) [\u0300\u0301]         # Cyrillic stress
    | (?<=i) \u0307                                          # what lower-casing leaves of İ
"""
_KATAKANA = "[\u30a1-\u30fc]"
_RANGE_MARK = r"""(?x)
    (?: (?<=\d) | (?<=\d[%\u3400-\u9fff\uac00-\ud7af]) | (?<=\d(?:世紀|世纪|세기|年代|년대)) )
    [ ]? [~〜∼] [ ]? (?=\d)
"""


@register_step
class FoldScriptVariants(Step):
    """Remove the marks that a script leaves to the writer's choice. It belongs after NFKC.

    These are Arabic and Hebrew vowel points, tatweel, Cyrillic stress, the dots of `ё` and `İ`,
    and the Greek tonos. Persian `ک` and `ی` join their Arabic twins, `～` in a range is a hyphen,
    and `＝` in a katakana name is `・`. Marks that make another letter (`й`, `أ`, `ı`) stay.
    """

    name = "fold_script_variants"
    examples = (({}, "Пётр, مِصْر, Αθήνα, 1914〜1918年"),)

    def __call__(self, text: str) -> str:
        if has_digit(text):
            text = compiled(_RANGE_MARK).sub("-", text)
        if text.isascii():
            return text
        if "İ" in text or "Ğ" in text:
            text = compiled(r"\w+").sub(_dotless_in_turkish, text)
        text = compiled(f"(?<={_KATAKANA})=(?={_KATAKANA})").sub("・", text)
        folded = compiled(_OPTIONAL_MARKS).sub("", text.translate(_SAME_LETTERS))
        return folded if folded.strip() else text


def _dotless_in_turkish(match: re.Match[str]) -> str:
    """In DİYARBAKIR, the İ shows that I is the capital of ı."""
    word = match[0]
    return word[0] + word[1:].replace("I", "ı") if "İ" in word or "Ğ" in word else word


# Latin letters ahead of a number make a name, such as B52. Ordinals and decades are one word.
_NUMBER_EDGE = rf"""(?x)
    (?<=\d) (?=[^\W\d_]) (?! {ORDINAL_SUFFIX}\b | (?<=\d{{3}}0)s\b )
    | (?<=[^\W\d_a-zA-Z]) (?=\d)
"""


@register_step
class SplitNumbers(Step):
    """Put a space between a number and the unit or word that is written on to it."""

    name = "split_numbers"
    examples = (({}, "315km, 6월25일, 21st"),)

    def __call__(self, text: str) -> str:
        return compiled(_NUMBER_EDGE).sub(" ", text) if has_digit(text) else text
