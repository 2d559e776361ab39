"""Tolerances that compare what the two answers come to, in place of their words."""

from normeval.language.answer import Answer
from normeval.language.opposites import contradicts
from normeval.metrics.row import Row
from normeval.steps.extraction.choices import ExtractChoice
from normeval.steps.text.formulas import FoldFormula
from normeval.steps.values.units import Units
from normeval.verdict.choices import chosen_letters, gold_letter
from normeval.verdict.declarations import Tolerance

# --- same_yes_no: the gold's yes or no is enough, however either goes on.


def _has_same_yes_no(row: Row, prediction: Answer, gold: Answer) -> bool:
    stance = gold.opening_stance
    if stance is None or prediction.stance(row.question) is not stance:
        return False
    return not contradicts(set(row.prediction.split()), set(gold.words.folded))


SAME_YES_NO_TOLERANCE = Tolerance(
    name="same_yes_no",
    description="The same yes or no as a gold that begins with one, whatever else either says.",
    example=("Yes.", "Yes, it paid a dividend."),
    reason="same_yes_no",
    revision=2,
    agrees=_has_same_yes_no,
)


# --- same_choice: the gold's letter is enough, if it is the one chosen.


def _has_same_choice(row: Row, prediction: Answer, gold: Answer) -> bool:
    letter = gold_letter(gold)
    return letter is not None and chosen_letters(prediction) == {letter}


SAME_CHOICE_TOLERANCE = Tolerance(
    name="same_choice",
    description="Text around the chosen letter, where the gold is a choice letter.",
    example=("(A) True", "A"),
    reason="same_choice",
    relies_on=(ExtractChoice,),
    agrees=_has_same_choice,
)


# --- amounts: numbers are compared by value. That is done in `values.comparing`, with no hook.


AMOUNTS_TOLERANCE = Tolerance(
    name="amounts",
    description="Where the gold is a number, compares values: rounded to the gold's precision, in "
    "the question's scale, and a percentage as a ratio.",
    example=("The margin was 0.412.", "41.2%"),
    reason="same_value",
    revision=3,
    relies_on=(Units,),
)


# --- equal_values: the whole answer is mathematics. That is done in `maths`, with no hook.


EQUAL_VALUES_TOLERANCE = Tolerance(
    name="equal_values",
    description="Compares both answers as mathematics, and leaves only golds in words to the "
    "metric and the guards. It needs the `math` extra.",
    example=(r"\sqrt{12}", r"2\sqrt{3}"),
    reason="same_value",
    relies_on=(FoldFormula, Units),
    libraries=("math-verify", "sympy"),
)
