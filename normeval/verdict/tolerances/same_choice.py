"""The gold's letter is enough, if it is the one chosen."""

from normeval.metrics.row import Row
from normeval.verdict.stances import chosen_letters, gold_letter


def agrees(row: Row, gold: str) -> bool:
    letter = gold_letter(gold)
    return letter is not None and chosen_letters(row.raw_prediction) == {letter}
