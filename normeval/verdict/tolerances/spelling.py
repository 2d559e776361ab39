"""Long words that sound alike are one word in two spellings.

Edit distance alone would not do: one edit also turns chlorine into chloride.
"""

from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match

_SHORTEST, _LONGEST = 5, 40
_MOST_EDITS = 3
# Each pattern with the spelling that it is reduced to.
_SAME_SOUND = (
    ("ph", "f"),
    ("w(?=sk|i[ct])|ff$", "v"),
    ("ck|kh|q|c(?![eiyh])", "k"),
    ("(?<=[^aeiou])y(?=.)|(?<=sk)y|(?<=[aeo])y(?=.)", "i"),
    ("(?<=.)z", "s"),
    ("(?<=[bdgrt])h|(?<=[aeiou])h(?![aeiou])", ""),
    ("[ao]e(?=..)", "e"),
    ("(?<=...)our", "or"),
    ("(?<=[bt])re(?=s?$)", "er"),
    ("(?<=...)(?:ence|ense)$", "ens"),
    ("(?<=og)ue$|(?<=mm)e$", ""),
    ("(?<=.{6})ium$", "um"),
    ("(?<=...[sg]m)a$", ""),
)
# From this length, one slip of the pen inside a word seldom makes another word.
_LONG = 8


def extend(match: Match) -> dict[int, str]:
    prediction = match.prediction
    places: dict[int, str] = {}
    for word in dict.fromkeys(match.missing[:_LONGEST]):
        if _SHORTEST <= len(word) <= _LONGEST and word.isalpha():
            near = extract(
                word,
                prediction.vocabulary,
                scorer=OSA.distance,
                score_cutoff=_MOST_EDITS,
                limit=None,
            )
            is_name = word.title() in match.raw_gold and len(match.words) > 1
            for other, edits, _ in near:
                if other not in match.found and _is_variant(word, other, edits, is_name):
                    places |= dict.fromkeys(prediction.positions(other), word)
    return places


def _is_variant(word: str, other: str, edits: int, is_name: bool) -> bool:
    shorter = min(len(word), len(other))
    if shorter < _SHORTEST or not other.isalpha():
        return False
    sounds = _sound(word), _sound(other)
    if is_name or shorter >= _LONG - 1:
        # Not in short common words: a desert is no dessert.
        sounds = _undoubled(sounds[0]), _undoubled(sounds[1])
    if sounds[0] == sounds[1]:
        return True
    same_ends = (word[:3], word[-3:]) == (other[:3], other[-3:])
    is_slip = edits == 1 and (is_name or len(word) != len(other) or sorted(word) == sorted(other))
    return is_slip and same_ends and shorter >= _LONG


def _undoubled(word: str) -> str:
    return compiled(r"(.)\1+").sub(r"\1", word)


@lru_cache(maxsize=2**12)
def _sound(word: str) -> str:
    for pattern, spelling in _SAME_SOUND:
        word = compiled(pattern).sub(spelling, word)
    return word
