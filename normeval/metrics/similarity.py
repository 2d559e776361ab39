"""Credit for being near a gold, in spelling or in value; and for being it to the letter."""

from typing import Literal

from pydantic import Field

from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row
from normeval.steps.benchmarks.numbers import as_float


@register_metric
class Anls(Metric):
    """Average normalized Levenshtein similarity: 1 less the edits a character, or 0 if far off."""

    name = "anls"
    examples = (({}, "receit", ["receipt"]), ({}, "bill", ["receipt"]))

    threshold: float = Field(
        default=0.5, gt=0, le=1, description="This many edits a character, or more, score 0."
    )
    inclusive: bool = Field(default=False, description="Keep a score right on the threshold.")
    lengths: Literal["normalized", "lmms-eval"] = Field(
        default="normalized",
        description="Whose length the edits are divided by. lmms-eval takes the trimmed prediction "
        "and the raw gold, in upper case.",
    )

    def score_row(self, row: Row) -> float:
        raw = dict.fromkeys(zip(row.golds, row.raw_golds, strict=True))
        pairs = [pair for pair in raw if pair[0] in row.counted_golds]
        pairs = pairs or [(gold, gold) for gold in row.counted_golds]
        return max((self._similarity(row, *pair) for pair in pairs), default=0.0)

    def _similarity(self, row: Row, gold: str, raw_gold: str) -> float:
        from rapidfuzz.distance.Levenshtein import distance

        texts = row.prediction, gold
        if self.lengths == "lmms-eval":
            texts = row.raw_prediction.strip().upper(), raw_gold.upper()
        if not (length := max(map(len, texts))):
            return 1.0
        # Past the cutoff it gives up early, with one more than the cutoff.
        edits = distance(row.prediction, gold, score_cutoff=int(self.threshold * length) + 1)
        ratio = edits / length
        is_near = ratio <= self.threshold if self.inclusive else ratio < self.threshold
        return 1 - ratio if is_near else 0.0


@register_metric
class RelaxedAccuracy(Metric):
    """Whether a number is within a share of the gold. Anything else, and 0, must be equal as text.

    A number is what Python's `float` reads, and a final `%` divides it by 100. Years count as
    numbers too. For answers in sentences, use the tolerances of `accept`.
    """

    name = "relaxed_accuracy"
    examples = (({}, "104", ["100"]), ({}, "45%", ["0.45"]))

    tolerance: float = Field(default=0.05, ge=0, le=1, description="As a share of the gold.")

    def __call__(self, prediction: str, gold: str) -> float:
        predicted, expected = _value(prediction), _value(gold)
        if predicted is None or not expected:
            return prediction == gold
        return abs(predicted - expected) / abs(expected) <= self.tolerance


def _value(text: str) -> float | None:
    value = as_float(text.rstrip("%"))
    return value / 100.0 if value is not None and text.endswith("%") else value


@register_metric
class StrictMatch(Metric):
    """Whether the prediction equals a gold before the policy's steps, but for outer whitespace."""

    name = "strict_match"
    examples = (({}, " Oslo", ["Oslo"]),)

    def score_row(self, row: Row) -> float:
        return row.raw_prediction.strip() in map(str.strip, row.raw_golds or row.counted_golds)
