"""What the parts of a policy share: frozen options, and for steps and metrics a name."""

from collections.abc import Mapping
from typing import Any, ClassVar, NoReturn, Self

from pydantic import BaseModel, ConfigDict, Field, StrictStr, model_validator


class FrozenTable(dict[str, Any]):
    """A table that cannot change under the digest that covers it."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A policy's tables cannot be changed. Load another policy.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return type(self), (dict(self),)


class FrozenModel(BaseModel):
    """Immutable settings that refuse unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def options(self) -> dict[str, Any]:
        """The fields that differ from their defaults, as plain data."""
        if not self.model_fields_set:
            return {}  # Spares building the model's schema, which slows every start.
        return self.model_dump(mode="json", exclude_defaults=True)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # A cached digest or pattern would describe the original.
        copy = super().model_copy(update=update, deep=deep)
        object.__setattr__(copy, "__dict__", copy._fields())
        return copy

    def __getstate__(self) -> dict[Any, Any]:
        # Cached patterns and closures are rebuilt on demand, and need not be picklable.
        return {**super().__getstate__(), "__dict__": self._fields()}

    def _fields(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in type(self).model_fields}


class Component(FrozenModel):
    """What a policy lists by name, with options. Its docstring and fields are its reference."""

    name: ClassVar[str]
    # Raised when the same options give different results; it enters the policy's digest.
    revision: ClassVar[int] = 1

    id: StrictStr = Field(default="", pattern=r"^[\w.-]+$")

    @model_validator(mode="before")
    @classmethod
    def _id_defaults_to_name(cls, options: Any) -> Any:
        return {"id": cls.name, **options} if isinstance(options, dict) else options

    @property
    def libraries(self) -> tuple[str, ...]:
        """Distributions whose version can change the results. They join the signature."""
        return ()

    @property
    def cautions(self) -> tuple[str, ...]:
        """What users should know of these options. Each becomes a warning."""
        return ()

    def options(self) -> dict[str, Any]:
        """The options that differ from their defaults. The id is a label, not an option."""
        return {key: value for key, value in super().options().items() if key != "id"}
