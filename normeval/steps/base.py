"""What every step is: frozen options and a function from text to text."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from normeval.base.components import Component

# Joins a batch into one text. It is no letter, digit, mark, space or punctuation, has no case and
# composes with nothing, so most steps treat it exactly as they treat the end of a text.
SEPARATOR = "\0"


class Step(Component):
    """One normalization step. Subclass it, declare options as fields and write `__call__`.

    The subclass's docstring and its fields' descriptions are its reference documentation.
    """

    # (options, text) pairs. The reference shows what the step makes of each.
    examples: ClassVar[tuple[tuple[dict[str, object], str], ...]] = ()
    # Whether `apply_joined` may be given many texts at once, which is much faster.
    joins: ClassVar[bool] = False

    @abstractmethod
    def __call__(self, text: str) -> str:
        """The normalized text. It depends on `text` and the options alone."""

    @property
    def joinable(self) -> bool:
        """`joins`, unless a step overrides this because the answer depends on its options."""
        return self.joins

    @property
    def only_extracts(self) -> bool:
        """Whether the step is refused under `steps`.

        That is so if it gives one constant for every text in which it finds nothing. Run on both
        sides, it would make different answers equal.
        """
        return False

    @property
    def fallback(self) -> str | None:
        """The answer that the step gives where it finds none, if that is not the text itself."""
        return None

    def is_answer(self, extracted: str) -> bool:
        """Whether the text that the step left is an answer of its kind, and not just passed on."""
        return True

    def placed_after(self, earlier: "Sequence[Step]") -> Self:
        """The step as it runs after these. A copy may leave out work that they have done."""
        return self

    def apply_joined(self, joined: str) -> str:
        """Normalize texts joined by NUL characters, as if each had been passed alone."""
        return self(joined)
