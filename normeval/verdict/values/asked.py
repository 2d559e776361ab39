"""What a question says of the number that it wants."""

from typing import NamedTuple

from normeval.language.numerals import CARDINALS
from normeval.language.scales import ENGLISH_SCALES
from normeval.language.words import STOP_WORDS, word_set
from normeval.steps.engine.compiling import compiled
from normeval.verdict.written import holds, rough_words

_SCALE = rf"""
    (?: \b(?:in|of) | \( ) [ ]? (?:(?:[a-z]{{3}}|u\.?s\.?|us[ ]dollars?|dollars?|(?:us)?[$€£])[ ]?)?
    (?P<word>{"|".join(ENGLISH_SCALES)})s?\b
    | \b(?:in)[ ](?:usd[ ]|[$€£][ ]?)(?P<letter>k|mm?|mn|bn?)\b
"""
_LETTERS = {"k": 3, "m": 6, "b": 9}
_PLACES = r"\b(\d|one|two|three|four|five|six)[ -](?:decimal|d\.?p\b)"
_YEAR = r"(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)|(?<=FY)\d\d\b"
_INSTRUCTIONS = word_set("what which how much many does did usd answer question")
_LONGEST = 2000


class Asked(NamedTuple):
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

    @staticmethod
    def years_in(text: str) -> frozenset[str]:
        return frozenset(f"20{year}"[-4:] for year in compiled(_YEAR).findall(text))


def read_question(question: str | None) -> Asked:
    text = (question or "")[-_LONGEST:]
    asking = holds(r"(?:\A|(?<=[.!?][ ]))(?:[^.!?]|[.!](?![ ]))*+\?", text)
    scale, places = holds(_SCALE, text), holds(_PLACES, text)
    power, count = 0, places[1].casefold() if places else ""
    if scale:
        word, letter = (scale["word"] or "").casefold(), (scale["letter"] or "").casefold()
        power = ENGLISH_SCALES.get(word) or _LETTERS[letter[0]]
    return Asked(
        words=frozenset(rough_words(asking[0] if asking else text)) - STOP_WORDS - _INSTRUCTIONS,
        years=Asked.years_in(text),
        scale=power,
        places=CARDINALS.get(count) or int(count) if count else None,
        wants_percent=bool(holds(r"%|\bper[ ]?cent", text)),
        wants_points=bool(holds(r"\b(?:bps|basis[ ]points)\b", text)),
        wants_ratio=bool(holds(r"\b(?:ratio|times|turnover|days|multiple)\b", text)),
        wants_count=bool(holds(r"\b(?:how[ ]many|number[ ]of)\b(?![ ](?:days|times|years))", text)),
        wants_amount=bool(power or holds(r"\b(?:how[ ](?:much|many)|amount)\b", text)),
    )
