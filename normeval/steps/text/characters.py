"""Variants of the same character: Unicode forms, accents, digits, quotes and dashes."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Literal

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.numbers import SPACES, has_digit
from normeval.language.sentences import with_plain_spaces
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import map_non_ascii, non_ascii, translated
from normeval.steps.registry import register_step

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]
_PIECE = 1000
_RAISED = "[⁰¹²³⁴-⁹]"
_POWER_OF_LETTER = rf"""(?x) {_RAISED}
    (?: (?<=(?<![^\W\d])[A-Za-z].) | (?<=(?<![^\W\d])[a-zπ][a-z].) ) {_RAISED}*+ (?![⁺⁻])
"""
# A K form would join TM to the name before it, and make two numbers of one.
_MAY_STAY = f"[™℠{SPACES[1:]}]"
_STAYS = rf"([™℠]|(?<=\d)[{SPACES[1:]}](?=\d{{3}}(?!\d)))"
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
        description="Under a K form, write 10² as 10^2 and 1½ as 1 1/2, so that no value changes. "
        "`™` and the narrow spaces between thousands stay.",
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
        if not (self._keeps_values and compiled(_MAY_STAY).search(non_ascii(text))):
            return map_non_ascii(self._in_form, text)
        pieces = compiled(_STAYS).split(text)
        pieces[::2] = map(self._in_form, pieces[::2])
        return "".join(pieces)

    @property
    def revision(self) -> int:  # type: ignore[override]
        # The plain forms are Unicode's own, and benchmarks' digests rest on them.
        return 2 if self._keeps_values else 1

    @property
    def _keeps_values(self) -> bool:
        return self.keep_values and "K" in self.form

    def _in_form(self, text: str) -> str:
        if self._keeps_values:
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
        return text if text.isascii() else map_non_ascii(_without_accents, text)


def _without_accents(text: str) -> str:
    letters = _normalize("NFD", text).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", compiled(_ACCENTS).sub("", letters))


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


PLAIN_QUOTES = dict.fromkeys(map(ord, "‘’‚‛‹›′ʼʻ´＇"), "'") | dict.fromkeys(
    map(ord, "“”„‟«»″＂"), '"'
)
PLAIN_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣－"), "-")


@register_step
class FoldQuotes(Step):
    """Write curly quotes, guillemets, primes and apostrophes as the ASCII `'` and `"`."""

    name = "fold_quotes"
    examples = (({}, "“Rock ’n’ roll”"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else translated(text, PLAIN_QUOTES)


@register_step
class FoldSpaces(Step):
    """Write no-break and thin spaces as plain ones, except between digits.

    Some models write them between words, where they would hide a phrase such as `Final answer`.
    """

    name = "fold_spaces"
    examples = (({}, "Final\xa0answer: 5\u202fkm"),)

    def __call__(self, text: str) -> str:
        return with_plain_spaces(text)


@register_step
class FoldDashes(Step):
    """Write every dash, hyphen and minus sign as the ASCII `-`."""

    name = "fold_dashes"
    examples = (({}, "1914–18, −8"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else translated(text, PLAIN_DASHES)
