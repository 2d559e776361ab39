"""The `accept` section: when a prediction counts as right, yes or no."""

from typing import Any, Literal, NamedTuple

from pydantic import Field, field_validator

from normeval.components import FrozenModel

Tolerance = Literal[
    "stop_words", "word_forms", "number_forms", "initials", "partial_dates", "spacing"
]
Guard = Literal["numbers", "names", "negation"]


class Verdict(NamedTuple):
    """Right or wrong, why, and the gold that decided it, as it was given."""

    accepted: bool
    reason: str
    gold: str | None = None
    # Whether the row loses its other scores too.
    voids: bool = False


class Accept(FrozenModel):
    """A verdict rule. A prediction is accepted if any gold meets it."""

    metric: str = Field(
        default="exact_match",
        description="Any metric of the policy. A standard one is taken against each gold in turn.",
    )
    threshold: float = Field(default=1.0, gt=0, le=1, description="Its least accepted value.")
    tolerate: tuple[Tolerance, ...] = Field(
        default=(), description="Differences that the verdict overlooks. EM and F1 do not."
    )
    guards: tuple[Guard, ...] = Field(
        default=(), description="Checks that refuse a match whatever the threshold."
    )

    def behaviour(self) -> dict[str, Any]:
        """What the policy's digest takes from this section."""
        return self.options()

    @field_validator("tolerate", "guards")
    @classmethod
    def _in_one_order(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        # Their order has no effect, so it must not reach the digest.
        return tuple(sorted(set(names)))
