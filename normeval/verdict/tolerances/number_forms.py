"""Each number becomes a word of bare digits, and a bound may have another word. Signs stay."""

from functools import lru_cache
from itertools import filterfalse

from normeval.language.currencies import CURRENCY_SIGN, CURRENCY_SIGNS
from normeval.language.numbers import BOUNDS, has_digit
from normeval.language.numerals import ORDINAL_SUFFIX
from normeval.language.opposites import with_plain_bounds
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import NUMERALS, in_digits

_SIGNED_MONEY = rf"(?<![\d%°])-{CURRENCY_SIGN}(?=\d)"
_MARKS = rf"""(?x)
    [{CURRENCY_SIGNS}{BOUNDS}~≈] (?=-?{CURRENCY_SIGN}?\d) | (?<=\d) (?: {ORDINAL_SUFFIX}\b | [%°] )
    | (?<=[\d%°]) - (?={CURRENCY_SIGN}?\d)
"""
_SAME_BOUND = (("more", "greater", "over", "above"), ("less", "fewer", "under", "below"))
_BOUND_WORDS = {word: group for group in _SAME_BOUND for word in group}


def extend(match: Match) -> dict[int, str]:
    """A word before one of the gold's numbers that means the same as its bound."""
    word_at = match.prediction.word_at
    return {
        position: bound
        for bound in _BOUND_WORDS.keys() & match.missing
        for number, word in match.places.items()
        if word[:1].isdigit()
        and word_at(position := number - 1 - (word_at(number - 1) == "than")) in _BOUND_WORDS[bound]
    }


def respell(words: list[str]) -> list[str]:
    if not NUMERALS.keys().isdisjoint(words):
        words = list(map(NUMERALS.get, words, words))
    words = with_plain_bounds(words)
    marked = filter(_has_marks, filterfalse(str.isalpha, words))
    respelt, done = [], 0
    for word in marked:
        position = words.index(word, done)
        respelt += [*words[done:position], *_plain(word).split()]
        done = position + 1
    return respelt + words[done:] if done else words


@lru_cache(maxsize=2**14)
def _has_marks(word: str) -> bool:
    return not word.isdigit() and bool(has_digit(word)) and _plain(word) != word


@lru_cache(maxsize=2**12)
def _plain(word: str) -> str:
    return compiled(_MARKS).sub(" ", compiled(_SIGNED_MONEY).sub("-", in_digits(word)))
