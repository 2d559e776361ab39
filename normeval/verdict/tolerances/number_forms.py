"""Each number becomes a word of bare digits. Signs stay."""

from itertools import filterfalse

from normeval.lexicon.currencies import CURRENCY_SIGN, CURRENCY_SIGNS
from normeval.lexicon.numbers import BOUNDS
from normeval.lexicon.numerals import ORDINAL_SUFFIX
from normeval.steps.compiling import compiled
from normeval.verdict.normalized_numbers import NUMERALS, in_digits

_SIGNED_MONEY = rf"(?<![\d%°])-{CURRENCY_SIGN}(?=\d)"
_MARKS = rf"""(?x)
    [{CURRENCY_SIGNS}{BOUNDS}~≈] (?=-?{CURRENCY_SIGN}?\d) | (?<=\d) (?: {ORDINAL_SUFFIX}\b | [%°] )
    | (?<=[\d%°]) - (?={CURRENCY_SIGN}?\d)
"""


def respell(words: list[str]) -> list[str]:
    if not NUMERALS.keys().isdisjoint(words):
        words = list(map(NUMERALS.get, words, words))
    marked = filterfalse(str.isdigit, filterfalse(str.isalpha, words))
    plain = {word: bare for word in set(marked) if (bare := _plain(word)) != word}
    return " ".join(map(plain.get, words, words)).split() if plain else words


def _plain(word: str) -> str:
    return compiled(_MARKS).sub(" ", compiled(_SIGNED_MONEY).sub("-", in_digits(word)))
