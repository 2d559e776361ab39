"""The `accept` section: when a prediction counts as right, yes or no."""

from typing import Literal

from pydantic import Field, field_validator

from normeval.steps.base import FrozenModel

Tolerance = Literal[
    "stop_words", "word_forms", "number_forms", "initials", "partial_dates", "spacing"
]
Guard = Literal["numbers", "names", "negation"]


class Accept(FrozenModel):
    """A verdict rule. A prediction is accepted if any gold meets it."""

    metric: Literal["exact_match", "f1", "precision", "recall", "contains"] = Field(
        default="exact_match", description="The metric, taken against each gold in turn."
    )
    threshold: float = Field(default=1.0, gt=0, le=1, description="Its least accepted value.")
    tolerate: tuple[Tolerance, ...] = Field(
        default=(), description="Differences that the verdict overlooks. EM and F1 do not."
    )
    guards: tuple[Guard, ...] = Field(
        default=(), description="Checks that refuse a match whatever the threshold."
    )

    @field_validator("tolerate", "guards")
    @classmethod
    def _in_one_order(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        # Their order has no effect, so it must not reach the digest.
        return tuple(sorted(set(names)))
