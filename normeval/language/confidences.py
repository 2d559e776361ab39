"""Where a text rates its own answer."""

import re

from normeval.base.compiling import compiled
from normeval.language.cues import cue

# How far a rating reaches beyond its stem.
_REACH = 120

_PERCENTAGE = r"\d{1,3}(?:[.,]\d++)?[ ]?(?:%|％|percent\b)"
_RATING = rf"""(?: {_PERCENTAGE} | \d{{1,3}}(?:\.\d++)? (?:[ ]?(?:/|out[ ]of)[ ]?\d++)? (?![\w,])
    | (?i:(?:very[ ])?(?:high|medium|moderate|low))\b )"""
_CONFIDENCE_LABEL = cue(
    en="(?:my )?(?:confidence|certainty)(?: score| level| rating)?",
    de="konfidenz",
    fr="confiance",
    es="confianza",
    pt="confiança",
    it="confidenza",
    ru="уверенность|впевненість",
    pl="pewność",
    zh="置信度|信心",
    ja="確信度|信頼度",
    ko="신뢰도|확신도",
)
_SURE = cue(
    en="sure|confident|certain", de="sicher", nl="zeker", fr="sûre?", es="segur[oa]", it="sicur[oa]"
)
_I_AM = cue(en="i(?:'m| am)", de="ich bin(?: mir)?(?: zu)?", nl="ik ben", es="estoy", it="sono")
_ROUGHLY = r"(?:(?:about|around|roughly|only|over|at[ ]least|not)[ ]|[~≈>])?"
# A model's rating of its own answer. "Consumer confidence: 98" and "a 95% confidence interval"
# are none.
CONFIDENCE = rf"""(?x:
    (?: ^ | (?<=[\n(\[.,;|。，（]) | (?<=[.,;|—–\d%-][ ]) ) [ *\#-]{{0,6}}+ {_CONFIDENCE_LABEL}
        (?:[ ]\([^()\n]{{1,20}}\))? [*]{{0,2}} (?: [ ]?[:：=] | [ ](?=\d) ) [*]{{0,2}} \s{{0,3}}
        {_ROUGHLY} {_RATING}
  | (?: {_I_AM}[ ] | (?<=[(\[]) | (?<=,[ ]) ) {_ROUGHLY} {_PERCENTAGE} [ ] {_SURE}
  | (?: \b(?:[Ww]ith|I[ ]have)[ ] | (?<=[(\[]) ) {_ROUGHLY} {_PERCENTAGE}
        [ ](?:confidence|certainty) (?! [ ](?!that\b|in[ ](?:this|my)\b)\w )
  | \b(?: [Mm]y[ ]confidence(?:[ ]level)?[ ](?:is|at) | with[ ](?:a[ ])?confidence(?:[ ]of)? )
        [ ] {_ROUGHLY} {_RATING}
)"""


# Every match holds one of these. Plain search finds them much faster than the pattern would.
_CONFIDENCE_STEMS = ("onfi", "ONFI", "ertainty", "percent ")
_PERCENT_STEMS = ("% s", "% c", "% z")
_NON_ASCII_STEMS = ("веренность", "певненість", "ewność", "信", "신")


def stated_confidences(text: str) -> list[tuple[int, int]]:
    """Where the text rates its own answer: "Confidence: 90%", "I am 95% sure"."""
    spans: list[tuple[int, int]] = []
    stems: tuple[str, ...] = _CONFIDENCE_STEMS
    if "%" in text:
        stems += _PERCENT_STEMS
    if not text.isascii():
        stems += _NON_ASCII_STEMS
    present = tuple(filter(text.__contains__, stems))
    if not present:
        return spans
    for stem in map(re.Match.start, compiled("|".join(present)).finditer(text)):
        done = spans[-1][1] if spans else 0
        if stem < done:
            continue
        found = compiled(CONFIDENCE).search(text, max(stem - 40, done), stem + _REACH)
        if found and found.start() <= stem:
            spans.append(found.span())
    return spans
