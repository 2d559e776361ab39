"""A quick test of words for being part of a cue, so that most texts need no search for cues.

It may say yes too often, and never says no to every word of a cue. A test holds it to `cues`.
"""

from collections.abc import Set
from functools import lru_cache

from normeval.base.compiling import compiled
from normeval.language.sentences import rough_words
from normeval.language.words import word_set

# Each table has one word of every cue, without accents. Words in other scripts need no entry.
_WRONG = word_set(
    "bledna bledne bledny distractor eliminated errada errado errata errato excluded falsch fausse "
    "faux felaktig felaktigt forkert fout incorrect incorrecta incorrecte incorrecto incorreta "
    "incorreto keliru mistake nicht niepoprawna niepoprawne niepoprawny onjuist out sbagliata "
    "sbagliato trap unlikely wrong yanlis yanlistir"
)
DENIAL_WORDS = _WRONG | word_set(
    "aldri aldrig anstatt anybody anyone anything anywhere anziche ausser behalve bukan cannot "
    "degil degildi degildir discard dismiss eliminate except excepto exceto exclude false geen "
    "ikke instead inte invece jamais kecuali kein keine keinem keinen keiner keines khong lieu "
    "lugar nao neither never nie niemals niet no non nooit nor not nunca opposed oprocz other pas "
    "plaats plutot rather sauf statt tampoco tidak tranne unlike vez weder zamiast"
)
BELIEF_WORDS = word_set("assume believe guess guessed mistaken said say think thought")
RIVAL_WORDS = word_set(
    "albo alternatively atau belki conceivably da eller eventuell eventuellement forse hoac kanske "
    "kanskje le lub maske maybe misschien moglicherweise moze mungkin o oder oppure or ou perhaps "
    "peut posiblemente possibly possivelmente potentially quiza quizas talvez veya vez vielleicht "
    "wellicht yahut"
)
WITHDRAWAL_WORDS = _WRONG | word_set(
    "actually anzi apologies apologise apologize aspetta attendez attends bad bedoelde chinh "
    "correcao correccion correct corrected correctie correction correggo correzione czekaj "
    "desculpe desole desolee disregard duzeltme edit eigenlijk eigentlich entschuldigung equivoque "
    "error espera fait fehler hold ignore koreksi korrektur mean meant meinte mind miscalculated "
    "miscounted misread misspoke mistaken no oops perdon poprawka przepraszam quis quise ralat "
    "rather rattelse realidad reconsider rethink retract rettelse right scratch scusa sorry strike "
    "take thought thoughts trompe trompee typo update verdade volevo voulais wacht wait warte "
    "withdraw"
)
# For `stances.REFUSAL`, which is in English only.
REFUSAL_WORDS = word_set(
    "not cannot no never unable impossible hard difficult insufficient unclear unsure uncertain "
    "unknown doubt nothing none neither"
)
CUE_WORDS = DENIAL_WORDS | BELIEF_WORDS | RIVAL_WORDS | WITHDRAWAL_WORDS | REFUSAL_WORDS

# The next word in which a capital, an accent or a mark may hide an entry. It skips all before it.
_MARKED_WORD = r"(?:[a-z0-9 ]* )?+(\S*)"


def find_cue_words(text: str, vocabulary: Set[str]) -> dict[str, frozenset[str]]:
    """Those of a text's words that may belong to a cue, each with its entries of the tables."""
    if "non" in text:
        words = vocabulary
    else:
        words = CUE_WORDS & vocabulary | set(compiled(_MARKED_WORD).findall(text))
    return {word: cue_words_in(word) for word in filter(cue_words_in, words)}


@lru_cache(maxsize=2**14)
def cue_words_in(word: str) -> frozenset[str]:
    """The entries of the tables that a word may hold, whether or not steps have folded it."""
    parts = rough_words(word)
    if not all(map(str.isascii, parts)):
        return CUE_WORDS
    # Steps join "non" to the next word, as a prefix.
    if "n't" in word.replace("’", "'") or word.startswith("non"):
        parts.append("not")
    return CUE_WORDS.intersection(parts)
