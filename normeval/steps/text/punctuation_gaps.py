"""The rules of `fold_punctuation` for each gap: a run of marks and spaces between two words."""

import re
import string
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from normeval.base.compiling import compiled
from normeval.language.scripts import UNSPACED
from normeval.language.words import word_set
from normeval.steps.engine.shortcuts import is_short, non_ascii, translated

if TYPE_CHECKING:
    import regex

# A gap is a run of marks and spaces. The rules see it between two letters that stand for its
# neighbours: 0 a digit, x one letter, s a short word or symbol, w any other word, e the `1e` of an
# exponent, and a the article. Each group names what becomes of the marks that it matches.
_RULES = r"""
    (?P<tight>
        (?<=0) (?: [.,:/*_^·٫٬-] | [ ][:/*^][ ] | [:/*^]- ) (?=\.?0)      # 1.5  3:45  10^-3
        | (?<=[0%°]) (?: -[ ]? | [ ]-[ ] ) (?=(?:\p{Sc}[ ]?)?\.?0)        # 10 - 12  $5-$7
        | (?<=e) - (?=0) | (?<=[xsw]) \^- (?=0) | (?<![\w.]) \. (?=0)     # 1e-5  s^-1  .5
        | (?<=a) \p{Sc} (?=0)                                             # A$5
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
    ) | (?P<apart> (?![`|™℠®©\p{Sk}])\p{S} | \^ )
    | [^\w ]|_
"""
_TEMPLATES = {"tight": "{}", "prefix": " {}", "joining": "", "suffix": "{} ", "apart": " {} "}
_ONE_MARK = {"<=": "≤", ">=": "≥", "!=": "≠", "+/-": "±", "⩽": "≤", "⩾": "≥", "∼": "~", "٪": "%"}
_LINKING_WORDS = word_set("to in by of on or at an")
_LONGEST_CACHED_GAP = 20
_is_plain_word = re.compile("[a-z]{3,}").fullmatch
# The marks that end a clause, which the rules would all turn into one space.
_PROSE_GAP = r"[,.;:?!)](?<=[A-Za-z0-9].)(?<!\ba\.)[,.;:?!)]*+[ \n]++(?=[A-Za-z0-9])"
# What `regex` takes for \s.
_WHITESPACE = "".join(filter(str.isspace, map(chr, [*range(0x1C), *range(0x20, 0x3001)])))


def fold_gaps(
    text: str, is_kept: Callable[[str, str, int], bool], keep: str, after_digits: str, blank: str
) -> str:
    """`text` with `blank` for each mark that carries no meaning.

    The marks in `keep` stay, as do those in `after_digits` where they follow a digit, and each gap
    for which `is_kept(gap, text, start)` holds.
    """
    if not (keep or is_short(text)):
        text = compiled(_PROSE_GAP).sub(" ", text)
    pieces, done = [], 0
    for start, end in _gap_spans(text):
        words = text[done:start].rstrip(_WHITESPACE)
        start = done + len(words)
        marks, done = text[start:end], end
        if not is_kept(marks, text, start):
            resolve = _resolve if len(marks) <= _LONGEST_CACHED_GAP else _resolve.__wrapped__
            left = _left_kind(text[start - 4 : start] if start > 4 else text[:start])
            marks = resolve(
                left, marks, _right_kind(text[end : end + 3]), keep, after_digits, blank
            )
        pieces += [words, marks]
    return ("".join(pieces) + text[done:]).strip()


@lru_cache(maxsize=4096)
def _left_kind(before: str) -> str:
    """The letter that stands for the word before a gap in `_RULES`."""
    if not before:
        return ""
    if before[-1].isdecimal():
        return "0"
    if _is_plain_word(before) and before != "gram":
        return "w"
    if re.search(r"\d[eE]$", before):
        return "e"
    if re.search(r"\d[pq]$|[Gg]ram$", before):
        return "s"  # Chromosome arms and Gram stains take a sign, as short symbols do.
    if re.match(f"[{UNSPACED}]", before[-1]):
        return ""  # No space comes ahead of a sign in these scripts.
    word = re.split(r"[\W_]", before)[-1]
    if word in ("a", "A") and not before.endswith("-" + word):
        return "a"
    return _word_kind(word)


@lru_cache(maxsize=4096)
def _right_kind(after: str) -> str:
    """The letter that stands for the word after a gap in `_RULES`."""
    if not after:
        return ""
    if after[0].isdecimal():
        return "0"
    word = (after if _is_plain_word(after) else re.split(r"[\W\d_]", after)[0]).lower()
    return _word_kind(word)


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

    def replace(match: "regex.Match[str]") -> str:
        template = _TEMPLATES.get(match.lastgroup or "", blank)
        return template.format(match[0].replace(" ", ""))

    resolved = _rules(keep, after_digits).sub(replace, left + gap + right)
    resolved = re.sub(" +", " ", resolved[len(left) : len(resolved) - len(right)])
    return " " if not resolved and left == right == "0" else resolved


@cache
def _rules(keep: str, after_digits: str) -> "regex.Pattern[str]":
    import regex

    kept = f"| [ ]?[{regex.escape(keep)}][ ]?" if keep else ""
    suffixes = f"| (?<=0) [{after_digits}]{{1,2}}" if after_digits else ""
    return regex.compile(_RULES.replace("AFTER_DIGIT", suffixes).replace("KEPT", kept), regex.X)


def _gap_spans(text: str) -> Iterator[tuple[int, int]]:
    """Gaps from their first mark on. The caller adds the spaces ahead, which is much faster."""
    if is_short(text):
        return (gap.span() for gap in _gaps().finditer(text))
    if not text.isascii():
        marks = {ord(c): "." for c in set(non_ascii(text)) if _gaps().match(c)}
        text = translated(text, marks | _NON_ASCII_SPACES)
    # Only a real question mark may stay one, so what is left beyond ASCII becomes a letter.
    mask = text.replace("?", ".").encode("ascii", "replace").translate(_GAP_BYTES)
    return map(re.Match.span, _masked_gaps(mask))


_NON_ASCII_SPACES = {ord(space): " " for space in _WHITESPACE if not space.isascii()}
_GAP_BYTES = bytes(
    ord(" " if c in _WHITESPACE else "." if c in string.punctuation and c != "?" else "a")
    for c in map(chr, range(256))
)
_masked_gaps = re.compile(rb"\.[. ]*+").finditer


@cache
def _gaps() -> "regex.Pattern[str]":
    import regex

    return regex.compile(r"[\p{P}\p{S}][\p{P}\p{S}\s]*+")
