"""Punctuation removal that looks at what stands on either side of each mark."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, Self

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.bracketed_amounts import is_bracketed_amount
from normeval.language.words import APOSTROPHE_WORDS
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import TextFunction, apply_steps
from normeval.steps.engine.shortcuts import (
    Scanner,
    holds_digit,
    shape,
    starts_with_any,
    translated,
)
from normeval.steps.registry import register_step
from normeval.steps.text.characters import PLAIN_DASHES, PLAIN_QUOTES
from normeval.steps.text.protect import (
    ProtectFormulas,
    ProtectIdentifiers,
    spare_formulas,
    spare_identifiers,
)
from normeval.steps.text.punctuation_gaps import fold_gaps
from normeval.steps.text.words import Word, whole_words

_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN = PLAIN_QUOTES | PLAIN_DASHES | dict.fromkeys(map(ord, _INVISIBLE))
# Any other letter may be one too: Unicode counts the apostrophes ʼ and ʻ as letters.
_has_mark = re.compile("[^A-Za-z0-9 ]").search
_SPACED_INITIALS = r"\.(?<=(?<![\w'])[^\W\d]\.) (?=[^\W\d](?:\.|$))"
_SPELT_OUT = r"(?<![\w-])[A-Za-z](?:-[A-Za-z]\b){3,}+"
_opens_quote = re.compile(r"""`|['"](?<![\w'"].)""").search
_INITIAL = r"(?<=(?<![^\s(\"'])a)\. [^\W\d]"
_CONTRACTED = "(?i)" + "|".join(
    r"(?<=\b{})'{}\b".format(*word.split("'")) for word in sorted(APOSTROPHE_WORDS)
)
# A number and its unit, ahead of the slash of a rate.
_MEASURED = r"\d ?[^\W\d]{1,5}(?: [^\W\d]{1,2})?\d?(?:/[^\W\d]{1,5}\d?)*+\Z"
_STANDS_IN_FOR = {ProtectIdentifiers: spare_identifiers, ProtectFormulas: spare_formulas}


@register_step
class FoldPunctuation(Step):
    """Remove punctuation, except where it carries meaning.

    Marks inside numbers, times and ranges stay (`1.5`, `3:45`, `10-12`), as do signs, bounds,
    currencies, percent and symbols (`-8`, `>30`, `$5`, `C++`, `CD4-`), with even spacing. So do
    those of `3 N/m` and `it's`. An answer that is all punctuation is left as it is. Where
    `protect_formulas` or `protect_identifiers` does not come ahead of it, it spares what that step
    would find (`x^2`, `[0,1)`, `p.R117*`), and keeps its case.
    """

    name = "fold_punctuation"
    revision = 5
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

    # These settle the spans that no earlier step of its policy has.
    _unsettled: tuple[TextFunction, ...] = tuple(_STANDS_IN_FOR.values())

    def placed_after(self, earlier: Sequence[Step]) -> Self:
        done = set(map(type, earlier))
        unsettled = tuple(settle for step, settle in _STANDS_IN_FOR.items() if step not in done)
        if unsettled == self._unsettled:
            return self
        placed: Self = self.model_copy()
        placed._unsettled = unsettled
        return placed

    def __call__(self, text: str) -> str:
        if self._stages and _has_mark(text):
            return apply_steps(self._stages, text)
        return self._fold_unprotected(text)

    @cached_property
    def _stages(self) -> tuple[TextFunction, ...]:
        return (*self._unsettled, self._fold_unprotected) if self._unsettled else ()

    def _fold_unprotected(self, text: str) -> str:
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
        return self._fold(text) or original

    def _fold(self, text: str) -> str:
        blank = " " if self.replacement == "space" else ""
        return fold_gaps(text, self._is_kept, self.keep, _kept_after_digits(text), blank)

    def _is_kept(self, marks: str, text: str, start: int) -> bool:
        if marks == ". ":
            return self.initials and bool(compiled(_INITIAL).match(text, start))
        if marks == "/" and text[start + 1 : start + 2].isalpha():
            return bool(compiled(_MEASURED).search(text, max(start - 24, 0), start))
        return marks == "'" and bool(compiled(_CONTRACTED).match(text, start))


def _kept_after_digits(text: str) -> str:
    """Feet, inches and primes, unless the mark opened a quote."""
    has_prime = _follows_digit("'", text) or _follows_digit('"', text)
    return "'\"" if has_prime and not _opens_quote(text) else ""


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
