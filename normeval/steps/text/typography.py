"""Variant shapes of the same mark, and the spaces that tokenizers leave around marks."""

import re
from functools import cache

from normeval.language.currencies import CURRENCY_SIGN
from normeval.language.dates import MONTHS
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, around, translated
from normeval.steps.registry import register_step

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
class FoldDashes(Step):
    """Write every dash, hyphen and minus sign as the ASCII `-`."""

    name = "fold_dashes"
    examples = (({}, "1914–18, −8"),)

    def __call__(self, text: str) -> str:
        return text if text.isascii() else translated(text, PLAIN_DASHES)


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
        if not _has_loose_mark(text):
            return text
        anywhere, uncased = _gaps()
        text = anywhere.sub(_close, text)
        is_uncased = not _has_capital(text) and text == text.lower()
        return uncased.sub(_close, text) if is_uncased else text


_has_capital = re.compile("[A-Z]").search
_has_loose_mark = re.compile(r"[-.,':](?:(?<= .)|(?<=\d.) \d|-|(?<=n')t| (?<=^. )|(?<=') )").search


def _close(gap: re.Match[str]) -> str:
    return "-" if gap.lastgroup == "dash" else gap[0].replace(" ", "")


def _loose_marks(text: str) -> list[int]:
    dashes = around("-(?= ?-)", (-1, 0), text)
    return sorted(dashes + around("'(?:(?<= .)|(?<= n.))", (-2, -1), text))


@cache
def _gaps() -> tuple[Scanner, re.Pattern[str]]:
    anywhere = r"""(?x)
        (?<=\S) (?P<dash>[ ]-[ ]?-[ ] | (?<=\d{4})--(?=\d\d)) (?=\S)
        | (?<=\w) [ ] (?:n't | '[ ]?(?:s|t|d|m|ll|re|ve)) (?![\w'])
    """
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
    return Scanner(anywhere, _loose_marks), re.compile(uncased, re.X)
