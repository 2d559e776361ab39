"""The `accept` section: when a prediction counts as right, yes or no."""

from typing import Literal

from pydantic import Field

from normeval.steps.base import FrozenModel


class Accept(FrozenModel):
    """A verdict rule. A prediction is accepted if any gold meets it."""

    metric: Literal["exact_match", "f1", "precision", "recall", "contains"] = Field(
        default="exact_match", description="The metric, taken against each gold in turn."
    )
    threshold: float = Field(default=1.0, gt=0, le=1, description="Its least accepted value.")
