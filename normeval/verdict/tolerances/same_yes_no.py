"""The gold's yes or no is enough, however either goes on."""

from normeval.language.opposites import contradicts
from normeval.metrics.row import Row
from normeval.verdict.stances import given_stance, opening_stance
from normeval.verdict.written import rough_words


def agrees(row: Row, gold: str) -> bool:
    stance = opening_stance(gold)
    if stance is None or given_stance(row.raw_prediction, row.question) is not stance:
        return False
    return not contradicts(set(row.prediction.split()), set(rough_words(gold)))
