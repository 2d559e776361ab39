"""Whether the prediction holds a gold, or a phrase."""

from typing import Annotated, Literal

from pydantic import Field

from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.unrolled import score_by_default_rules

_SPELLINGS = {"lowercase": str.lower, "capitalized": str.capitalize}


def _holds(prediction: str, gold: str) -> bool:
    return not prediction.strip() if gold is NO_ANSWER else gold in prediction


@register_metric
class SubstringMatch(Metric):
    """Whether a gold is a run of characters in the prediction. Papers call it sub-EM or accuracy.

    It ignores word edges: `art` is in `party`, and an empty gold that the policy keeps is in
    everything. An unanswerable question needs the empty answer.
    """

    name = "substring_match"
    examples = (({}, "a party", ["art"]), ({"also": ["capitalized"]}, "New york", ["new york"]))

    also: tuple[Literal["lowercase", "capitalized"], ...] = Field(
        default=(), description="Further spellings of the gold to look for."
    )

    def __call__(self, prediction: str, gold: str) -> float:
        others = (_SPELLINGS[name](gold) for name in self.also if gold)
        return any(_holds(prediction, own) for own in (gold, *others))


@register_metric
class SubstringRecall(Metric):
    """The share of the golds that are runs of characters in the prediction. Repeats count."""

    name = "substring_recall"
    examples = (({}, "7, 12 and 9", ["7", "9", "41"]),)

    def score_row(self, row: Row) -> float:
        golds = row.counted_golds
        return sum(_holds(row.prediction, gold) for gold in golds) / len(golds) if golds else 0


@register_metric
class Contains(Metric):
    """Whether a gold's words stand in the prediction in a row, as in the standard column.

    List it with `id: exact_match` to reproduce a scorer that reports containment as EM.
    """

    name = "contains"
    examples = (({"id": "exact_match"}, "in new york city", ["new york"]),)

    def __call__(self, prediction: str, gold: str) -> float:
        return score_by_default_rules(prediction, [gold]).contains


@register_metric
class PhraseMatch(Metric):
    """Whether the prediction holds one of some phrases, whatever the golds: a refusal, say."""

    name = "phrase_match"
    examples = (({"phrases": ["not mentioned"]}, "that is not mentioned", ["oslo"]),)

    phrases: tuple[Annotated[str, Field(min_length=1)], ...] = Field(
        min_length=1, description="Runs of characters, as they are after the policy's steps."
    )

    def score_row(self, row: Row) -> float:
        return any(phrase in row.prediction for phrase in self.phrases)
