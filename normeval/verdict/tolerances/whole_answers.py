"""Tolerances that compare what the two answers come to, in place of their words."""

from normeval.language.opposites import contradicts
from normeval.metrics.row import Row
from normeval.verdict.declarations import Tolerance
from normeval.verdict.stances import chosen_letters, given_stance, gold_letter, opening_stance
from normeval.verdict.written import rough_words

# --- same_yes_no: the gold's yes or no is enough, however either goes on.


def _has_same_yes_no(row: Row, gold: str) -> bool:
    stance = opening_stance(gold)
    if stance is None or given_stance(row.raw_prediction, row.question) is not stance:
        return False
    return not contradicts(set(row.prediction.split()), set(rough_words(gold)))


SAME_YES_NO_TOLERANCE = Tolerance(
    name="same_yes_no",
    description="The same yes or no as a gold that begins with one, whatever else either says.",
    example=("Yes.", "Yes, it paid a dividend."),
    reason="same_yes_no",
    agrees=_has_same_yes_no,
)


# --- same_choice: the gold's letter is enough, if it is the one chosen.


def _has_same_choice(row: Row, gold: str) -> bool:
    letter = gold_letter(gold)
    return letter is not None and chosen_letters(row.raw_prediction) == {letter}


SAME_CHOICE_TOLERANCE = Tolerance(
    name="same_choice",
    description="Text around the chosen letter, where the gold is a choice letter.",
    example=("(A) True", "A"),
    reason="same_choice",
    agrees=_has_same_choice,
)


# --- amounts: numbers are compared by value. That is done in `values.comparing`, with no hook.


AMOUNTS_TOLERANCE = Tolerance(
    name="amounts",
    description="Where the gold is a number, compares values: rounded to the gold's precision, in "
    "the question's scale, and a percentage as a ratio.",
    example=("The margin was 0.412.", "41.2%"),
    reason="same_value",
)
