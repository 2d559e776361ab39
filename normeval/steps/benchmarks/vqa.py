"""How the VQA scorers rewrite an answer."""

import json
import re
from functools import cache
from pathlib import Path

from pydantic import Field

from normeval.language.words import ARTICLES
from normeval.steps.base import Step
from normeval.steps.registry import register_step

_MARKS = ';/[]"{}()=+\\_-><@`,?!'
# The original passes a flag where a count belongs, and this is the flag's value.
_MOST_STOPS = 32
_NUMERALS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_DIGITS = {word: str(value) for value, word in enumerate(_NUMERALS)} | {"none": "0"}
# Python 2 takes the Mongolian vowel separator for whitespace.
_OLD_SPACE = "\u180e"


@register_step
class FoldLikeVqa(Step):
    """Fold punctuation, case, small numbers, articles and contractions, as the VQA scorer does."""

    name = "fold_like_vqa"
    examples = (({}, "Two dogs, isnt it?"),)

    python2: bool = Field(
        default=False, description="Take digits, case and whitespace as Python 2 does."
    )

    def __call__(self, text: str) -> str:
        text = tidy(text, self.python2)
        flags = re.ASCII if self.python2 else re.UNICODE
        joins = bool(re.search(r"\d,\d", text, flags))
        marks = {
            ord(mark): "" if joins or f"{mark} " in text or f" {mark}" in text else " "
            for mark in _MARKS
        }
        text = re.sub(r"\.(?!\d)", "", text.translate(marks), count=_MOST_STOPS, flags=flags)
        if self.python2:
            text = text.translate({ord("İ"): "i", ord("Σ"): "σ", ord(_OLD_SPACE): " "})
        words = (_DIGITS.get(word, word) for word in text.lower().split())
        return " ".join(_contractions().get(w, w) for w in words if w not in ARTICLES["en"])


def tidy(text: str, python2: bool) -> str:
    text = text.replace("\n", " ").replace("\t", " ")
    if not python2:
        return text.strip()
    spaced = text.replace(_OLD_SPACE, " ")
    return text[len(spaced) - len(spaced.lstrip()) : len(spaced.rstrip())]


@cache
def _contractions() -> dict[str, str]:
    path = Path(__file__).parents[1] / "data" / "vqa_contractions.json"
    table: dict[str, str] = json.loads(path.read_bytes())
    return table
