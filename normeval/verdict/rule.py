"""The `accept` section: when a prediction counts as right, yes or no."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, TypeAdapter, field_validator

from normeval.base.components import FrozenModel

if TYPE_CHECKING:
    from normeval.verdict.declarations import Declaration

_Kind = Literal["tolerance", "guard"]


def _declared(kind: _Kind) -> Mapping[str, "Declaration"]:
    # Most policies name no tolerance or guard, and start sooner without their word tables.
    from normeval.verdict.catalogue import GUARDS, TOLERANCES

    return TOLERANCES if kind == "tolerance" else GUARDS


@cache
def _name_check(kind: _Kind) -> Callable[[object], str]:
    names: TypeAdapter[str] = TypeAdapter(Literal[*_declared(kind)])  # type: ignore[arg-type]
    return names.validate_python


def _list_names(kind: _Kind, schema: dict[str, object]) -> None:
    schema["enum"] = list(_declared(kind))


# Each is a `Literal` of the catalogue's names that looks them up only when it needs them.
_ToleranceName = Annotated[
    str,
    BeforeValidator(lambda name: _name_check("tolerance")(name)),
    Field(json_schema_extra=partial(_list_names, "tolerance")),
]
_GuardName = Annotated[
    str,
    BeforeValidator(lambda name: _name_check("guard")(name)),
    Field(json_schema_extra=partial(_list_names, "guard")),
]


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
    tolerate: tuple[_ToleranceName, ...] = Field(
        default=(), description="Differences that the verdict overlooks. EM and F1 do not."
    )
    guards: tuple[_GuardName, ...] = Field(
        default=(), description="Checks that refuse a match whatever the threshold."
    )
    void: tuple[_GuardName, ...] = Field(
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
    def compares_formulas(self) -> bool:
        """Whether the whole answer is judged as mathematics, in place of the metric."""
        return "equal_values" in self.tolerate

    @property
    def compares_values(self) -> bool:
        """Whether a gold that is a number is judged by value, in place of the metric."""
        is_set = self.absolute_tolerance is not None or self.relative_tolerance is not None
        return (is_set or "amounts" in self.tolerate) and not self.compares_formulas

    @property
    def libraries(self) -> tuple[str, ...]:
        """The distributions whose versions can move a verdict."""
        return tuple(sorted({name for each in self._in_use() for name in each.libraries}))

    def behaviour(self) -> dict[str, object]:
        """What the digest takes from this section: the options, and the revisions behind them.

        First revisions are left out, so a digest changes only with a tolerance or guard in use.
        """
        every = {name: n for each in self._in_use() for name, n in each.revisions().items()}
        revisions = {name: revision for name, revision in every.items() if revision > 1}
        return self.options() | ({"revisions": revisions} if revisions else {})

    def _in_use(self) -> list["Declaration"]:
        tolerances = (*self.tolerate, "amounts") if self.compares_values else self.tolerate
        guards = [_declared("guard")[name] for name in self.guards + self.void]
        return [*(_declared("tolerance")[name] for name in tolerances), *guards]

    @field_validator("tolerate", "guards", "void")
    @classmethod
    def _in_one_order(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        # Their order has no effect, so it must not reach the digest.
        return tuple(sorted(set(names)))
