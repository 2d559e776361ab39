"""Where words begin and end: steps that split a text, or undo a tokenizer's splitting."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from normeval.base.compiling import compiled
from normeval.base.input_files import missing_extra
from normeval.language.currencies import CURRENCY_SIGN
from normeval.language.dates import MONTHS
from normeval.language.numbers import has_digit
from normeval.language.numerals import ORDINAL_SUFFIX
from normeval.language.scripts import BY_CHARACTER
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, around, is_short
from normeval.steps.registry import register_step

if TYPE_CHECKING:
    import regex


@register_step
class Detokenize(Step):
    """Close the gaps that a tokenizer left inside words and numbers.

    `2. 5` may be two sentences, so numbers are mended only in text without capitals, which is
    how uncased models write. `100, 200` may be a list, and stays.
    """

    name = "detokenize"
    revision = 2
    examples = (({}, "john 's $ 2. 5 million"), ({}, "2003 - - 2004"))

    def __call__(self, text: str) -> str:
        if is_short(text) and not _has_loose_mark(text):
            return text
        text = _GAPS.sub(_close, text)
        is_uncased = not _has_capital(text) and text == text.lower()
        return _uncased_gaps().sub(_close, text) if is_uncased and _has_loose_mark(text) else text


_has_capital = re.compile("[A-Z]").search
_has_loose_mark = re.compile(r"[-.,':](?:(?<= .)|(?<=\d.) \d|-|(?<=n')t| (?<=^. )|(?<=') )").search


def _close(gap: re.Match[str]) -> str:
    return "-" if gap.lastgroup == "dash" else gap[0].replace(" ", "")


def _loose_marks(text: str) -> list[int]:
    dashes = around("-(?= ?-)", (-1, 0), text)
    return sorted(dashes + around("'(?:(?<= .)|(?<= n.))", (-2, -1), text))


_GAPS = Scanner(
    r"""(?x)
    (?<=\S) (?P<dash>[ ]-[ ]?-[ ] | (?<=\d{4})--(?=\d\d)) (?=\S)
    | (?<=\w) [ ] (?:n't | '[ ]?(?:s|t|d|m|ll|re|ve)) (?![\w'])
    """,
    _loose_marks,
)


@cache
def _uncased_gaps() -> re.Pattern[str]:
    uncased = r"""
        (?<=\w) [ ]-[ ] (?=\w)
        | (?<=\d) [ ]:[ ] (?=\d)
        | ^\.[ ](?=\d)
        | (?<![\w.,]) (?<!\d[.,][ ]) (?:
            (?: (?<=SIGN) | (?<=SIGN[ ]) | (?=\d{1,3}(?:,[ ]\d{3}){0,3},[ ]0\d\d\b)
              | NO_MONTH (?=\d\d?(?:,[ ]\d{3}\b){1,4}+(?!(?:,|[ ]and|[ ]or)[ ]\d)) )
            \d{1,3} (?:,[ ]\d{3}\b){1,4} (?:\.[ ]\d+)?
            | \d{1,3} \.[ ] \d++ (?!\.[ ]?\d)
        )
    """
    no_month = "".join(rf"(?<!{month}[ ])" for month in MONTHS)
    uncased = uncased.replace("NO_MONTH", no_month).replace("SIGN", CURRENCY_SIGN)
    return re.compile(uncased, re.X)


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


@register_step
class SplitCharacters(Step):
    """Make a token of each character of the scripts that are written without spaces.

    These are Chinese, Japanese, Thai, Lao, Khmer and Myanmar. A mark stays with its letter.
    """

    name = "split_characters"
    examples = (({}, "北京大学 MBA"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else _unspaced().sub(r" \g<0> ", text)

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("regex",)


@cache
def _unspaced() -> "regex.Pattern[str]":
    import regex

    return regex.compile(rf"(?!\d)[{BY_CHARACTER}]\p{{M}}*")


@register_step
class SegmentChinese(Step):
    """Put spaces between Chinese words, as jieba finds them. It needs the `jieba` extra."""

    name = "segment_chinese"
    examples = (({}, "我来到北京清华大学"),)

    def __call__(self, text: str) -> str:
        return " ".join(_segmenter()(text))

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("jieba",)


@cache
def _segmenter() -> Callable[[str], Iterable[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Its source predates today's Python.
            from jieba import Tokenizer
    except ImportError:
        raise missing_extra("The step segment_chinese", "jieba", "jieba") from None
    # Left to itself, it logs, and loads whatever cache it finds in the shared temporary folder.
    tokenizer = Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    cut: Callable[[str], Iterable[str]] = tokenizer.cut
    return cut
