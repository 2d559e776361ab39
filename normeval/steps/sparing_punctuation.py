"""Punctuation removal that looks at what stands on either side of each mark."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

from pydantic import Field

from normeval.lexicon.numbers import has_digit
from normeval.lexicon.words import APOSTROPHE_WORDS, word_set
from normeval.steps.accounting import is_bracketed_amount
from normeval.steps.base import Step
from normeval.steps.compiling import compiled
from normeval.steps.registry import register_step
from normeval.steps.shortcuts import (
    Scanner,
    is_short,
    shape,
    starts_with_any,
    translated,
)
from normeval.steps.typography import PLAIN_DASHES, PLAIN_QUOTES
from normeval.steps.words import Word, whole_words

# A gap is a run of marks and spaces. The rules see it between two letters that stand for its
# neighbours: 0 a digit, x one letter, s a short word or symbol, w any other word, e the `1e` of an
# exponent, and a the article. Each group names what becomes of the marks that it matches.
_RULES = r"""
    (?P<tight>
        (?<=0) (?: [.,:/*_^·٫٬-] | [ ][:/*^][ ] | [:/*^]- ) (?=\.?0)      # 1.5  3:45  10^-3
        | (?<=[0%°]) (?: -[ ]? | [ ]-[ ] ) (?=(?:\p{Sc}[ ]?)?\.?0)        # 10 - 12  $5-$7
        | (?<=e) - (?=0) | (?<=[xsw]) \^- (?=0) | (?<![\w.]) \. (?=0)     # 1e-5  s^-1  .5
        | (?<![\w-]) - (?=[∞√x\\]) | (?<=a) \p{Sc} (?=0)                  # -∞  A$5
        KEPT
    ) | (?P<prefix>                                                       # -8  > 30  -$5
        [ ]? (?: [<>≤≥~≈±+\p{Sc}][ ]? | (?<![axsw])- | (?<=(?:^|[=<>~(])[ ]?)-[ ] ){1,4} (?=[(.]?0)
    ) | (?P<joining>
        (?<=[axsw]) ['.] (?=[axsw]) | (?<=0) ['-] (?=[axs])               # O'Neill  U.S  3-D
        | (?<=[axs]) - (?=0) | (?<=[axsw]) \^ (?=0) | (?<=a) - (?=[sw])   # F-16  m^2  A-list
    ) | (?P<suffix>
        (?:[ ]?[+%‰°♯♭])++ | (?<=[axs]) \# (?!0) | (?<=[ax]) [ ]\#$       # C++  5 %  F#
        | (?<=[axs0]) - (?![\w-]) | (?<=[axs]) [ ]-$ | [ ]?\(-\)          # CD4-  O-
        | (?<=x) --$                                                      # i--
        | (?<=[ax]) \* (?![*\w]) AFTER_DIGIT                               # A*  5' 11"
    ) | (?P<apart> (?![`|™®©\p{Sk}])\p{S} | \^ )
    | [^\w ]|_
"""
_TEMPLATES = {"tight": "{}", "prefix": " {}", "joining": "", "suffix": "{} ", "apart": " {} "}
_ONE_MARK = {"<=": "≤", ">=": "≥", "!=": "≠", "+/-": "±", "⩽": "≤", "⩾": "≥", "∼": "~", "٪": "%"}
_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN = PLAIN_QUOTES | PLAIN_DASHES | dict.fromkeys(map(ord, _INVISIBLE))
_LINKING_WORDS = word_set("to in by of on or at an")
# The first letters of quantities that take a minus sign as x does.
_SIGNED_WORDS = word_set("inf sqr pi log ln sin cos tan exp")
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
_LONGEST_CACHED_GAP = 20
# Any other letter may be one too: Unicode counts the apostrophes ʼ and ʻ as letters.
_has_mark = re.compile("[^A-Za-z0-9 ]").search
_SPACED_INITIALS = r"\.(?<=(?<![\w'])[^\W\d]\.) (?=[^\W\d](?:\.|$))"
_SPELT_OUT = r"(?<![\w-])[A-Za-z](?:-[A-Za-z]\b){3,}+"
_OPENING_QUOTE = r"""`|['"](?<![\w'"].)"""
_OPENING_STAR = r"\*(?<![\w*]\*)\*{0,2}[^\s*]"
_STARRED = r"[A-Za-z]\d++\*"
_INITIAL = r"(?<=(?<![^\s(\"'])a)\. [^\W\d]"
_CONTRACTED = "|".join(
    r"(?<=\b{})'{}\b".format(*word.split("'")) for word in sorted(APOSTROPHE_WORDS)
)
# Marks without which their neighbours would be another word or name.
_BINDING = rf"""(?ix) {_CONTRACTED}
    # x^2 and n-1. A unit is often written without its caret, and F-16 without its hyphen.
    | (?<=[^\W\d]) (?<![^\W\d]{{3}}) (?<!(?<![^\W\d])[ms]) (?<![kcdmμn]m|ft|mi|in|yd|mc|sp) \^ \d
    | (?: (?<=\b[nxyz]) -\d | (?<=\b[ijkpqt]) -1 ) (?!\w)
"""
_END = r"[^\s,;()\[\]]{1,20}+"
_HALF_OPEN_INTERVAL = rf"""(?x) (?: (?P<square>\[) | \( )
    (?P<ends> [ ]? (?: {_END} (?:,\d++)? [ ]? [,;] [ ]? {_END} (?:,\d++)? | -?\d++ ) [ ]? )
    (?(square)\)|\])
"""
# Within a sentence, [1, 2] is more often a citation.
_CLOSED_INTERVAL = r"\s*+\[(?P<ends> ?-?[\d.]++ ?[,;] ?-?[\d.]++ ?)\][\s.]*+"
# The marks that end a clause, which the rules would all turn into one space.
_PROSE_GAP = r"[,.;:?!)](?<=[A-Za-z0-9].)(?<!\ba\.)[,.;:?!)]*+[ \n]++(?=[A-Za-z0-9])"
# What `regex` takes for \s.
_WHITESPACE = "".join(filter(str.isspace, map(chr, [*range(0x1C), *range(0x20, 0x3001)])))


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
        if self.replacement == "space" and has_digit(text):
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
        if "-" in text and compiled("-[A-Za-z]-").search(text):
            text = compiled(_SPELT_OUT).sub(lambda word: word[0].replace("-", ""), text)
        if "." in text:
            text = compiled(_SPACED_INITIALS).sub(".", text)
        if is_bracketed_amount(text):
            return f"({self._fold(text)})"
        pieces = _around_intervals(text)
        pieces[::2] = map(self._fold, pieces[::2])
        return " ".join(filter(None, pieces)) or original

    def _fold(self, text: str) -> str:
        settings = (self.keep, _kept_after_digits(text), " " if self.replacement == "space" else "")
        if not (self.keep or is_short(text)):
            text = compiled(_PROSE_GAP).sub(" ", text)
        pieces, done = [], 0
        for gap in _gaps().finditer(text):
            start, end = gap.span()
            words = text[done:start].rstrip(_WHITESPACE)
            start = done + len(words)
            marks, done = text[start:end], end
            if not self._is_kept(marks, text, start):
                resolve = _resolve if len(marks) <= _LONGEST_CACHED_GAP else _resolve.__wrapped__
                left = _left_kind(text[start - 4 : start] if start > 4 else text[:start])
                marks = resolve(left, marks, _right_kind(text[end : end + 3]), *settings)
            pieces += [words, marks]
        return ("".join(pieces) + text[done:]).strip()

    def _is_kept(self, marks: str, text: str, start: int) -> bool:
        if marks == ". ":
            return self.initials and bool(compiled(_INITIAL).match(text, start))
        return marks in ("'", "^", "-") and bool(compiled(_BINDING).match(text, start))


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
    has_primes = any(mark in text and compiled(rf"{mark}(?<=\d.)").search(text) for mark in "'\"")
    has_primes = has_primes and not compiled(_OPENING_QUOTE).search(text)
    has_star = "*" in text and compiled(r"\*(?<=\d.)").search(text) and re.search(_STARRED, text)
    return "'\"" * has_primes + "*" * bool(has_star and not compiled(_OPENING_STAR).search(text))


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


@lru_cache(maxsize=4096)
def _left_kind(before: str) -> str:
    if not before or before[-1].isdecimal():
        return before and "0"
    if re.search(r"\d[eE]$", before):
        return "e"
    if re.search(r"\d[pq]$|[Gg]ram$", before):
        return "s"  # Chromosome arms and Gram stains take a sign, as short symbols do.
    if re.match(_UNSPACED, before[-1]):
        return ""  # No space comes ahead of a sign in these scripts.
    word = re.split(r"[\W_]", before)[-1]
    if word in ("a", "A") and not before.endswith("-" + word):
        return "a"
    return _word_kind(word)


@lru_cache(maxsize=4096)
def _right_kind(after: str) -> str:
    if not after or after[0].isdecimal():
        return after and "0"
    word = re.split(r"[\W\d_]", after)[0].lower()
    return "x" if word in _SIGNED_WORDS else _word_kind(word)


def _word_kind(word: str) -> str:
    if word in _LINKING_WORDS or word == "a" or not (word.isalpha() and word.isascii()):
        return "x" if len(word) == 1 and "α" <= word <= "ω" else "w"
    if len(word) == 1:
        return "x"
    return "s" if len(word) == 2 or not word.islower() else "w"


@lru_cache(maxsize=4096)
def _resolve(left: str, gap: str, right: str, keep: str, after_digits: str, blank: str) -> str:
    """What replaces `gap`, given the kinds of its neighbours."""
    gap = re.sub(r"\s+", " ", gap)
    for spelling, mark in _ONE_MARK.items():
        gap = gap.replace(spelling, mark)

    def replace(match: Any) -> str:
        template = _TEMPLATES.get(match.lastgroup, blank)
        return template.format(match[0].replace(" ", ""))

    resolved: str = _rules(keep, after_digits).sub(replace, left + gap + right)
    resolved = re.sub(" +", " ", resolved[len(left) : len(resolved) - len(right)])
    return " " if not resolved and left == right == "0" else resolved


@cache
def _rules(keep: str, after_digits: str) -> Any:
    import regex

    kept = f"| [ ]?[{regex.escape(keep)}][ ]?" if keep else ""
    suffixes = f"| (?<=0) [{after_digits}]{{1,2}}" if after_digits else ""
    return regex.compile(_RULES.replace("AFTER_DIGIT", suffixes).replace("KEPT", kept), regex.X)


@cache
def _gaps() -> Any:
    """Gaps from their first mark on. The caller adds the spaces ahead, which is much faster."""
    import regex

    return regex.compile(r"[\p{P}\p{S}][\p{P}\p{S}\s]*+")
