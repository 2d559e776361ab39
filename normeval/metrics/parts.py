"""Token F1 part by part."""

from pydantic import Field

from normeval.base.limits import MAX_SPAN_PAIRS
from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row
from normeval.metrics.unrolled import score_by_default_rules
from normeval.steps.engine.pipeline import StepError


@register_metric
class PartF1(Metric):
    """The mean, over the parts of a gold, of the best token F1 of any part of the prediction.

    Further predicted parts cost nothing, and an empty part of the gold scores 0.
    """

    name = "part_f1"
    examples = (({}, "red, dark green, blue", ["green, red"]),)

    separator: str = Field(default=",", min_length=1, description="Where the raw texts are cut.")
    places: int | None = Field(
        default=None, ge=0, le=15, description="Round to this many places, as NumPy does."
    )

    def score_row(self, row: Row) -> float:
        parts = set(map(row.normalize, set(row.raw_prediction.split(self.separator))))
        return max((self._against(gold, parts, row) for gold in row.raw_golds), default=0.0)

    def _against(self, gold: str, parts: set[str], row: Row) -> float:
        import numpy as np  # Its order of adding decides the last bit, and so the rounding.

        wanted = list(map(row.normalize, gold.split(self.separator)))
        if len(parts) * len(wanted) > MAX_SPAN_PAIRS:
            raise StepError(
                f"{len(parts):,} predicted and {len(wanted):,} gold parts are past the limit of "
                f"{MAX_SPAN_PAIRS:,} pairs. Check that these texts are lists."
            )
        best = [
            max(score_by_default_rules(part, [own]).f1 for part in parts) if own.strip() else 0.0
            for own in wanted
        ]
        mean = np.mean(best)
        return float(mean if self.places is None else np.round(mean, self.places))
