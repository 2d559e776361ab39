"""A dose is the gold's only if the prediction gives it for the gold's drug, or for none."""

from collections.abc import Collection

from normeval.language.words import STOP_WORDS, word_set
from normeval.verdict.match import Match

_UNITS = word_set("mg mcg μg µg ug g ml iu units mmol meq")
# Words that stand beside a dose and name no drug.
_NO_DRUG = STOP_WORDS | word_set(
    "dose doses dosage take takes give given start use about around approximately up per kg each "
    "every hours h day daily weekly times tablet tablets oral orally by mouth po iv im intravenous "
    "intravenously intramuscularly subcutaneously"
)


def refuses(match: Match) -> Collection[int]:
    if not match.missing or _UNITS.isdisjoint(match.words):
        return ()
    drugs = [word for word in match.missing if word.isalpha() and word not in _NO_DRUG | _UNITS]
    if not drugs or match.question_words.issuperset(drugs):
        return ()
    if any(word.isalpha() and word not in _NO_DRUG | _UNITS for word in match.found):
        return ()
    beside = {
        word
        for mention in match.mentions
        for word in match.prediction.around(mention[0], mention[-1], 2)
    }
    return match.places if any(map(str.isalpha, beside - _NO_DRUG - _UNITS)) else ()
