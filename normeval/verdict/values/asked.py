"""What a question says of the number that it wants."""

from typing import NamedTuple

from normeval.language.dates import years_in
from normeval.language.numerals import CARDINALS, ENGLISH_SCALES
from normeval.language.sentences import holds, rough_words
from normeval.language.words import STOP_WORDS, word_set

_SCALE = rf"""
    (?: \b(?:in|of) | \( ) [ ]? (?:(?:[a-z]{{3}}|u\.?s\.?|us[ ]dollars?|dollars?|(?:us)?[$€£])[ ]?)?
    (?P<word>{"|".join(ENGLISH_SCALES)})s?\b
    | \b(?:in)[ ](?:usd[ ]|[$€£][ ]?)(?P<letter>k|mm?|mn|bn?)\b
"""
_LETTERS = {"k": 3, "m": 6, "b": 9}
_PLACES = r"\b(\d|one|two|three|four|five|six)[ -](?:decimal|d\.?p\b)"
_INSTRUCTIONS = word_set("what which how much many does did usd answer question")
_LONGEST = 2000


class Asked(NamedTuple):
    text: str
    # The content words of the sentence that asks, which leaves out instructions around it.
    words: frozenset[str]
    years: frozenset[str]
    # The power of ten of "in USD millions", or 0.
    scale: int
    # The 2 of "round to two decimal places".
    places: int | None
    wants_percent: bool
    wants_points: bool
    wants_ratio: bool
    wants_count: bool
    wants_amount: bool
    wants_year: bool


def read_question(question: str | None) -> Asked:
    text = (question or "")[-_LONGEST:]
    asking = holds(r"(?:\A|(?<=[.!?][ ]))(?:[^.!?]|[.!](?![ ]))*+\?", text)
    power = _asked_scale(text)
    return Asked(
        text=text,
        words=frozenset(rough_words(asking[0] if asking else text)) - STOP_WORDS - _INSTRUCTIONS,
        years=years_in(text),
        scale=power,
        places=_asked_places(text),
        wants_percent=bool(holds(r"%|\bper[ ]?cent", text)),
        wants_points=bool(holds(r"\b(?:bps|basis[ ]points)\b", text)),
        wants_ratio=bool(holds(r"\b(?:ratio|times|turnover|days|multiple)\b", text)),
        wants_count=bool(holds(r"\b(?:how[ ]many|number[ ]of)\b(?![ ](?:days|times|years))", text)),
        wants_amount=bool(power or holds(r"\b(?:how[ ](?:much|many)|amount)\b", text)),
        wants_year=bool(holds(r"\b(?:(?:what|which)[ ](?:\w+[ ])?year|when)\b", text)),
    )


def _asked_scale(question: str) -> int:
    found = holds(_SCALE, question)
    if not found:
        return 0
    if found["word"]:
        return ENGLISH_SCALES[found["word"].casefold()]
    return _LETTERS[found["letter"][0].casefold()]


def _asked_places(question: str) -> int | None:
    found = holds(_PLACES, question)
    if not found:
        return None
    count = found[1].casefold()
    return CARDINALS.get(count) or int(count)
