"""The `accept` section: when a prediction counts as right, yes or no."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import Field, field_validator

from normeval.base.components import FrozenModel
from normeval.verdict.catalogue import GUARDS, TOLERANCES

if TYPE_CHECKING:
    Tolerance = str
    Guard = str
else:
    Tolerance, Guard = Literal[*TOLERANCES], Literal[*GUARDS]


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
    void: tuple[Guard, ...] = Field(
        default=(), description="Guards whose refusal makes every score of the row 0, F1 too."
    )
    absolute_tolerance: float | None = Field(
        default=None,
        ge=0,
        allow_inf_nan=False,
        description="Where the gold is a number, accept a value this far from it.",
    )
    relative_tolerance: float | None = Field(
        default=None,
        ge=0,
        lt=1,
        description="The same as a share of the gold: 0.001 is 0.1%.",
    )

    @property
    def compares_values(self) -> bool:
        """Whether a gold that is a number is judged by value, in place of the metric."""
        is_set = self.absolute_tolerance is not None or self.relative_tolerance is not None
        return is_set or "amounts" in self.tolerate

    def behaviour(self) -> dict[str, Any]:
        """What the policy's digest takes from this section: the options, and its units' revisions.

        First revisions are left out, so a rule keeps its digest until one of its own units changes.
        """
        tolerances = (*self.tolerate, *(["amounts"] if self.compares_values else []))
        units = [*map(TOLERANCES.__getitem__, tolerances)]
        units += map(GUARDS.__getitem__, self.guards + self.void)
        revisions = {unit.name: unit.revision for unit in units if unit.revision > 1}
        return self.options() | ({"revisions": revisions} if revisions else {})

    @field_validator("tolerate", "guards", "void")
    @classmethod
    def _in_one_order(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        # Their order has no effect, so it must not reach the digest.
        return tuple(sorted(set(names)))
