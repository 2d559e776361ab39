"""Credit by how many annotators gave the same answer."""

from pydantic import Field

from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row
from normeval.steps.benchmarks.vqa import tidy


@register_metric
class VqaAccuracy(Metric):
    """A third of a point for each gold that agrees, averaged over leaving each gold out.

    The golds are the answers of about ten annotators, repeats and all. A single gold gives 0.
    """

    name = "vqa_accuracy"
    examples = (({}, "red", ["red", "red", "pink", "red"]),)

    votes: int = Field(default=3, ge=1, description="How many agreeing golds earn full credit.")
    verbatim_if_unanimous: bool = Field(
        default=False,
        description="Skip the policy's steps where all golds are the same, as VQA v2 does.",
    )

    def score_row(self, row: Row) -> float:
        prediction, golds = row.prediction, row.golds
        if self.verbatim_if_unanimous:
            raw = [tidy(gold, python2=True) for gold in row.raw_golds]
            if len(set(raw)) == 1:
                prediction, golds = tidy(row.raw_prediction, python2=True), raw
        agreeing, total = golds.count(prediction), 0.0
        # Added left to right, as the original does; `sum` compensates from Python 3.12 on.
        for gold in golds:
            total += min(1, (agreeing - (gold == prediction)) / self.votes)
        return total / len(golds) if golds else 0
