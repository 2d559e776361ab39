"""A quick test of one word for being part of a cue, so that most texts need no search for cues.

It may say yes too often, and never says no to every word of a cue. A test holds it to `cues`.
"""

from functools import lru_cache
from itertools import filterfalse
from typing import Literal

from normeval.base.compiling import compiled
from normeval.language import cues
from normeval.language.sentences import rough_words, without_accents
from normeval.language.words import word_set

CueKind = Literal["denial", "rival", "withdrawal"]

_WRONG = "out mistake distractor trap nicht"
# For each kind: its cues, and one word of each cue that is longer than a word.
_KINDS: dict[CueKind, tuple[tuple[str, ...], frozenset[str]]] = {
    "denial": (
        (cues.DENIAL, cues.NEGATION_AFTER, cues.WRONG),
        word_set(
            f"{_WRONG} no non rather other instead anywhere anything anyone anybody pas jamais "
            "plaats lieu plutot lugar vez invece unlike say think believe guess assume false"
        ),
    ),
    "rival": ((cues.OR, cues.MAYBE), word_set("o peut vez moze le da")),
    "withdrawal": (
        (cues.HESITATION, cues.RETRACTION, cues.WRONG),
        word_set(
            f"{_WRONG} right hold meant scratch strike thought thoughts take mistaken error "
            "apologise apologize reconsider rethink retract withdraw miscounted miscalculated "
            "misread misspoke mean rather no bad mind "
            "correct ignore disregard typo fait realidad verdade meinte fehler "
            "bedoelde voulais trompe trompee quise equivoque quis volevo correggo chinh correction"
        ),
    ),
}
_ALL = frozenset(_KINDS)


@lru_cache(maxsize=2**16)
def cue_kinds(word: str) -> frozenset[CueKind]:
    """The kinds of cue that a word may belong to, whether or not steps have folded it."""
    parts = rough_words(word)
    if not all(map(str.isascii, parts)):
        return _ALL
    # Steps join "non" to the next word, as a prefix.
    if "n't" in word.replace("’", "'") or word.startswith("non"):
        parts.append("not")
    return frozenset().union(*map(_kinds_of_part, filterfalse(str.isdigit, parts)))


@lru_cache(maxsize=2**12)
def _kinds_of_part(part: str) -> frozenset[CueKind]:
    return frozenset(kind for kind in _KINDS if _is_cue(kind, part))


def _is_cue(kind: CueKind, word: str) -> bool:
    # Some words are cues only before a colon: "Correction:".
    return word in _KINDS[kind][1] or bool(compiled(_folded_pattern(kind)).match(f"{word}:"))


@lru_cache
def _folded_pattern(kind: CueKind) -> str:
    return without_accents("|".join(_KINDS[kind][0])).replace("ß", "ss").replace("ł", "[łl]")
