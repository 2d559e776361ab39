"""What every step is: frozen options and a function from text to text."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, StrictStr, model_validator

# Joins a batch into one text. It is no letter, digit, mark, space or punctuation, has no case and
# composes with nothing, so most steps treat it exactly as they treat the end of a text.
SEPARATOR = "\0"


class FrozenModel(BaseModel):
    """Immutable settings that refuse unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def options(self) -> dict[str, Any]:
        """The fields that differ from their defaults, as plain data."""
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


class Step(FrozenModel):
    """One normalization step. Subclass it, declare options as fields and write `__call__`.

    The subclass's docstring and its fields' descriptions are its reference documentation.
    """

    name: ClassVar[str]
    # Raised when the same options give different output; it enters the policy's digest.
    revision: ClassVar[int] = 1
    # (options, text) pairs. The reference shows what the step makes of each.
    examples: ClassVar[tuple[tuple[dict[str, Any], str], ...]] = ()
    # Whether `apply_joined` may be given many texts at once, which is much faster.
    joins: ClassVar[bool] = False

    id: StrictStr = Field(default="", pattern=r"^[\w.-]+$")

    @model_validator(mode="before")
    @classmethod
    def _id_defaults_to_name(cls, options: Any) -> Any:
        return {"id": cls.name, **options} if isinstance(options, dict) else options

    @abstractmethod
    def __call__(self, text: str) -> str:
        """The normalized text. It depends on `text` and the options alone."""

    @property
    def joinable(self) -> bool:
        """`joins`, unless a step overrides this because the answer depends on its options."""
        return self.joins

    def apply_joined(self, joined: str) -> str:
        """Normalize texts joined by NUL characters, as if each had been passed alone."""
        return self(joined)

    @property
    def libraries(self) -> tuple[str, ...]:
        """Distributions whose version can change the output. They join the signature."""
        return ()

    def options(self) -> dict[str, Any]:
        """The options that differ from their defaults. The id is a label, not an option."""
        return {key: value for key, value in super().options().items() if key != "id"}
