"""Number words of the languages that text2num reads, rewritten in digits."""

import re
from collections.abc import Callable
from functools import cache

from normeval.language.scales import scale_words
from normeval.language.words import ARTICLES, word_set

# The languages, with the words that are numbers only as a whole answer.
OTHER_LANGUAGES = {
    "da": "en et første anden andet",
    "de": "ein eine einen einem einer eines acht",
    "es": "un una uno primer primero primera segundo segunda cuarto",
    "fr": "un une neuf premier première second seconde",
    "it": "un una uno sei primo prima secondo seconda",
    "nl": "een acht",
    "pt": "um uma primeiro primeira segundo segunda quarto",
}
_PHRASE = r"\b[^\W\d_]{1,80}(?:[ '’-][^\W\d_]{1,80}){0,200}\b"
_AND = "(?: (?:e|y|et|en|og|und))?"


@cache
def other_to_digits(locale: str) -> Callable[[str], str]:
    """text2num reads the counts. It misreads some scale words, so from a million up we do."""
    from text_to_num import alpha2digit

    language = locale.partition("_")[0]
    ambiguous = word_set(OTHER_LANGUAGES[language])
    powers = {word: power for word, power in scale_words(locale).items() if power >= 6}
    scale = rf"\b(?i:{'|'.join(powers)})\b"
    at_scales = re.compile(f"({scale})").split
    sums = re.compile(rf"(?<![\d,.])(?:\d+ {scale}{_AND} )+\d++(?![,.ºª%\w])(?: {scale})?")

    def count(piece: str) -> str:
        """Ahead of a scale word, even an article is a number."""
        head, space, word = piece.rstrip().rpartition(" ")
        is_one = word.lower() in ambiguous & ARTICLES.get(language, frozenset())
        digits = "1" if is_one else str(alpha2digit(word, language, 0))
        return f"{head}{space}{digits} " if digits.isdigit() else piece

    def convert(phrase: re.Match[str]) -> str:
        # Without its count, the scale word of "1,5 mil" would be read as a number.
        if phrase.string[max(phrase.start() - 2, 0) : phrase.start()].strip()[-1:].isdecimal():
            return phrase[0]
        words = phrase[0].lower().split()
        followed = zip(words, [*words[1:], ""], strict=True)
        is_unsure = any(word in ambiguous and after not in powers for word, after in followed)
        # At a threshold of 10, text2num leaves lone small numbers and still reads compounds.
        threshold = 10 if len(words) > 1 and is_unsure else 0
        pieces = at_scales(phrase[0])
        pieces[::2] = [str(alpha2digit(piece, language, threshold)) for piece in pieces[::2]]
        pieces[:-1:2] = map(count, pieces[:-1:2])
        digits = sums.sub(lambda terms: _add(terms[0], powers), "".join(pieces))
        # German writes `dritte` as `3.`, which would soon be `3`.
        if re.search(r"\d\.(?![\dºª])", digits):
            return phrase[0]
        return re.sub(r"(?<=\d) (?:pour|por|per) 100\b", "%", digits)

    phrases = re.compile(_PHRASE)
    return lambda text: phrases.sub(convert, text)


def _add(terms: str, powers: dict[str, int]) -> str:
    """The sum of `2 milhões e 500`, if each term is less than the scale before it."""
    total, limit = 0, float("inf")
    for digits, word in re.findall(r"(\d+) ?([^\W\d]*)", terms):
        scale = 10 ** powers.get(word.lower(), 0)
        if int(digits) * scale >= limit:
            return terms
        total, limit = total + int(digits) * scale, scale
    return str(total)
