"""Tolerances for other forms and spellings of a word."""

from functools import lru_cache

from normeval.base.compiling import compiled
from normeval.language.places import DEMONYMS
from normeval.language.words import STOP_WORDS
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match

# --- stop_words: stop words do not count.


STOP_WORDS_TOLERANCE = Tolerance(
    name="stop_words",
    description="Articles, common prepositions, 'and', 'or', 'it' and forms of 'be'. A gold made "
    "only of these must match exactly.",
    example=("It is Paris", "in Paris"),
    revision=2,
    skips_stop_words=True,
)


# --- word_forms: forms of an English word share a stem.

# An ending, what replaces it, and the fewest letters that must precede it. Short words that
# merely look inflected are common: bus, king, Iran.
_ENDINGS = (
    *[("s", "", 3), ("es", "", 3), ("ies", "y", 2), ("men", "man", 2)],
    *[("ed", "", 4), ("ed", "e", 3), ("ing", "", 4), ("ing", "e", 4)],
    *[("um", "a", 4), ("on", "a", 6), ("us", "i", 4), ("ae", "a", 3)],
    *[("an", "a", 5), ("ans", "a", 3), ("ism", "", 4)],
    *[("al", "", 6), ("al", "e", 6), ("al", "a", 6), ("ic", "", 6), ("ical", "y", 5)],
    *[("ion", "", 6), ("ion", "e", 6), ("ive", "", 6), ("ly", "", 5)],
)
_SAME_WORDS = (("st", "saint"), ("mt", "mount"), ("ltd", "limited"), ("grey", "gray"))
_PAIRS = {word: frozenset(pair) for pair in _SAME_WORDS for word in pair}


@lru_cache(maxsize=2**13)
def forms_of(word: str) -> frozenset[str]:
    """`word` and every other that may share a stem with it."""
    if word in _PAIRS:
        return _PAIRS[word]
    if not word.isalpha() or word in STOP_WORDS:
        return frozenset([word])
    stems = _stems(word)
    inflected = [
        stem.removesuffix(replacement) + ending
        for stem in stems
        for ending, replacement, fewest in _ENDINGS
        if stem.endswith(replacement) and len(stem) - len(replacement) >= fewest
    ]
    return frozenset(stems + inflected) - STOP_WORDS


def _stems(word: str) -> list[str]:
    return [word] + [
        word.removesuffix(ending) + replacement
        for ending, replacement, fewest in _ENDINGS
        if word.endswith(ending) and len(word) - len(ending) >= fewest
    ]


WORD_FORMS_TOLERANCE = Tolerance(
    name="word_forms",
    description="Plurals, -ed, -ing, -al and a few more endings, and St for Saint.",
    example=("two cities", "city"),
    revision=2,
    forms=forms_of,
)


# --- demonyms: a country's adjective stands for its name, and the other way round.

_DEMONYM_GROUPS = {word: group for group in DEMONYMS for word in group}


def _demonyms(word: str) -> tuple[str, ...]:
    return _DEMONYM_GROUPS.get(word, ())


DEMONYMS_TOLERANCE = Tolerance(
    name="demonyms",
    description="A country's adjective for its name.",
    example=("Portugal", "the Portuguese"),
    forms=_demonyms,
)


# --- spelling: long words that sound alike are one word in two spellings.

_SHORTEST, _LONGEST = 5, 40
_MOST_EDITS = 3
# Edit distance alone would not do: one edit also turns chlorine into chloride.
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
# From this length, one typo inside a word seldom makes another word.
_LONG = 8


def _variant_spellings(match: Match) -> dict[int, str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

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
    return edits == 1 and shorter >= _LONG and _is_typo(word, other, is_name)


def _is_typo(word: str, other: str, is_name: bool) -> bool:
    """Whether one edit leaves the same word. Only in a name may it replace a letter."""
    has_same_ends = (word[:3], word[-3:]) == (other[:3], other[-3:])
    replaces_letter = len(word) == len(other) and sorted(word) != sorted(other)
    return has_same_ends and (is_name or not replaces_letter)


def _undoubled(word: str) -> str:
    return compiled(r"(.)\1+").sub(r"\1", word)


@lru_cache(maxsize=2**12)
def _sound(word: str) -> str:
    for pattern, spelling in _SAME_SOUND:
        word = compiled(pattern).sub(spelling, word)
    return word


SPELLING_TOLERANCE = Tolerance(
    name="spelling",
    description="Variant spellings of a long word: a doubled or silent letter, c for k, -our for "
    "-or.",
    example=("It is Khartoum.", "Kartoum"),
    extend=_variant_spellings,
)
