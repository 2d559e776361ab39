"""Punctuation removal that looks at what stands on either side of each mark."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.words import APOSTROPHE_WORDS
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import (
    Scanner,
    holds_digit,
    shape,
    starts_with_any,
    translated,
)
from normeval.steps.registry import register_step
from normeval.steps.text.characters import PLAIN_DASHES, PLAIN_QUOTES
from normeval.steps.text.punctuation_gaps import fold_gaps
from normeval.steps.text.words import Word, whole_words
from normeval.steps.values.accounting import is_bracketed_amount

_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN = PLAIN_QUOTES | PLAIN_DASHES | dict.fromkeys(map(ord, _INVISIBLE))
# Any other letter may be one too: Unicode counts the apostrophes ʼ and ʻ as letters.
_has_mark = re.compile("[^A-Za-z0-9 ]").search
_SPACED_INITIALS = r"\.(?<=(?<![\w'])[^\W\d]\.) (?=[^\W\d](?:\.|$))"
_SPELT_OUT = r"(?<![\w-])[A-Za-z](?:-[A-Za-z]\b){3,}+"
_opens_quote = re.compile(r"""`|['"](?<![\w'"].)""").search
_opens_emphasis = re.compile(r"\*(?<![\w*]\*)\*{0,2}[^\s*]").search
_has_starred_name = re.compile(r"[A-Za-z]\d++\*").search
_INITIAL = r"(?<=(?<![^\s(\"'])a)\. [^\W\d]"
_CONTRACTED = "|".join(
    r"(?<=\b{})'{}\b".format(*word.split("'")) for word in sorted(APOSTROPHE_WORDS)
)
# Marks without which their neighbours would be another word or name.
_BINDING = rf"""(?ix) {_CONTRACTED}
    # x^2 and n-1. A unit is often written without its caret, and F-16 without its hyphen.
    | (?<=[^\W\d]) (?<![^\W\d]{{3}}) (?<!(?<![^\W\d])[ms]) (?<![kcdmμn]m|ft|mi|in|yd|mc|sp) \^ \d
    | (?: (?<=\b[nxyz]) -\d | (?<=\b[ijkpqt]) -1 ) (?!\w)
    | (?<=\bc) \.\* \d  # c.*5A>G lies after the stop codon.
"""
_END = r"[^\s,;()\[\]]{1,20}+"
_HALF_OPEN_INTERVAL = rf"""(?x) (?: (?P<square>\[) | \( )
    (?P<ends> [ ]? (?: {_END} (?:,\d++)? [ ]? [,;] [ ]? {_END} (?:,\d++)? | -?\d++ ) [ ]? )
    (?(square)\)|\])
"""
# Within a sentence, [1, 2] is more often a citation.
_CLOSED_INTERVAL = r"\s*+\[(?P<ends> ?-?[\d.]++ ?[,;] ?-?[\d.]++ ?)\][\s.]*+"


@register_step
class FoldPunctuation(Step):
    """Remove punctuation, except where it carries meaning.

    Marks inside numbers, times and ranges stay (`1.5`, `3:45`, `10-12`), as do signs, bounds,
    currencies, percent and symbols (`-8`, `>30`, `$5`, `C++`, `CD4-`), with even spacing. So do
    those of `x^2`, `n-1`, `[0,1)` and `it's`. An answer that is all punctuation is left as it is.
    """

    name = "fold_punctuation"
    revision = 3
    examples = (
        ({}, "(-1.5%), C++, well-known, U.S."),
        ({"keep": "/", "prefixes": ["non"]}, "non-toxic: mg / kg"),
    )

    replacement: Literal["space", "delete"] = Field(
        default="space",
        description="With `space`, `well-known` is `well known`, and `covid19` is `covid 19`. "
        "Either way, apostrophes and full stops inside a word join its parts.",
    )
    keep: str = Field(
        default="", pattern=r"^[^\w\s]*$", description="More marks to leave in place."
    )
    prefixes: tuple[Word, ...] = Field(
        default=(),
        description="Prefixes to join to the next word, so that `non-stop`, `non stop` and "
        "`nonstop` agree.",
    )
    initials: bool = Field(
        default=False,
        description="Leave the full stop in `john a. smith`, by which "
        "`remove_articles: {initials: true}` knows that the `a` is no article.",
    )

    def __call__(self, text: str) -> str:
        if _has_mark(text):
            text = self._without_marks(text)
        if self.prefixes:
            text = self._prefixes.sub(_unspaced, text)
        if self.replacement == "space" and holds_digit(text):
            text = _NUMBERED_WORDS.sub(_spaced, text)
        return text

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("regex",)

    @cached_property
    def _prefixes(self) -> Scanner:
        pattern = rf"{whole_words(self.prefixes)} ++(?=[^\W\d]{{3}})"
        return Scanner(pattern, starts_with_any(f"{prefix} " for prefix in self.prefixes))

    def _without_marks(self, original: str) -> str:
        text = original
        if not text.isascii():
            # NFKC has made a space and an accent of any ´ that was typed for an apostrophe.
            text = translated(text, _PLAIN).replace(" \u0301", "'")
        if "-" in text and compiled("-[A-Za-z]-[A-Za-z]-").search(text):
            text = compiled(_SPELT_OUT).sub(lambda word: word[0].replace("-", ""), text)
        if "." in text:
            text = compiled(_SPACED_INITIALS).sub(".", text)
        if is_bracketed_amount(text):
            return f"({self._fold(text)})"
        pieces = _around_intervals(text)
        pieces[::2] = map(self._fold, pieces[::2])
        return " ".join(filter(None, pieces)) or original

    def _fold(self, text: str) -> str:
        blank = " " if self.replacement == "space" else ""
        return fold_gaps(text, self._is_kept, self.keep, _kept_after_digits(text), blank)

    def _is_kept(self, marks: str, text: str, start: int) -> bool:
        if marks == ". ":
            return self.initials and bool(compiled(_INITIAL).match(text, start))
        return marks in ("'", "^", "-", ".*") and bool(compiled(_BINDING).match(text, start))


def _around_intervals(text: str) -> list[str]:
    """The text in pieces, of which every second is the bracket of an interval."""
    if "[" not in text and "]" not in text:
        return [text]
    closed = compiled(_CLOSED_INTERVAL).fullmatch(text)
    pieces, done = [], 0
    for interval in [closed] if closed else compiled(_HALF_OPEN_INTERVAL).finditer(text):
        ends = interval["ends"] if ";" in interval[0] else interval["ends"].replace(",", ", ")
        start, end = interval.span("ends")
        pieces += [text[done : start - 1], text[start - 1], ends, text[end]]
        done = end + 1
    return [*pieces, text[done:]]


def _kept_after_digits(text: str) -> str:
    """Feet, inches, primes and the star of p.R117*, unless the mark opened a quote or emphasis."""
    kept = ""
    if (_follows_digit("'", text) or _follows_digit('"', text)) and not _opens_quote(text):
        kept += "'\""
    if _follows_digit("*", text) and _has_starred_name(text) and not _opens_emphasis(text):
        kept += "*"
    return kept


def _follows_digit(mark: str, text: str) -> bool:
    return mark in text and bool(compiled(rf"\{mark}(?<=\d.)").search(text))


def _words_before_digits(text: str) -> Iterator[int]:
    classes, done = shape(text), 0
    for digit in _digits_after_words(classes):
        yield done + len(classes[done : digit.start()].rstrip(b"a"))
        done = digit.end()


_digits_after_words = re.compile(b"0(?<=aaa0)").finditer
_NUMBERED_WORDS = Scanner(r"\b[a-z]{3,}+(?=\d)", _words_before_digits)


def _spaced(match: re.Match[str]) -> str:
    return match[0] + " "


def _unspaced(match: re.Match[str]) -> str:
    return match[0].rstrip()
