"""What the answers of the public functions have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeVar
from warnings import warn

from normeval.base.errors import InputError, NormevalWarning, Notice, suggest
from normeval.base.output_files import to_json
from normeval.report.blocks import Block, Bullets
from normeval.report.render.markup import to_html
from normeval.report.render.terminal import to_terminal


class _Named(Protocol):
    @property
    def system(self) -> str: ...

    @property
    def policy(self) -> str: ...


R = TypeVar("R", bound=_Named)


def _keys(result: _Named) -> list[str | tuple[str, ...]]:
    """What picks a result, the fullest key first."""
    dataset = getattr(result, "dataset", None)
    keys: list[str | tuple[str, ...]] = []
    for policy in (result.policy, *getattr(result, "asked_as", ())):
        keys += [(result.system, dataset, policy)] if dataset else []
        keys += [(result.system, policy), policy]
    return keys


class Printable(ABC):
    """An answer that has the formats of its command."""

    warnings: tuple[Notice, ...]

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The JSON report as plain data."""

    def render(self, format: str = "table") -> str:
        """The text that the command prints with this `--format`."""
        if format == "table":
            return to_terminal(self._blocks(wide=False))
        renderers = {"json": lambda: to_json(self.to_dict()), **self._more_formats()}
        if format not in renderers:
            cure = suggest(format, ["table", *renderers])
            raise InputError(f"There is no format '{format}'. {cure}")
        return renderers[format]()

    @abstractmethod
    def _blocks(self, wide: bool) -> Iterable[Block]:
        """`wide` is for markup, which need not fit a terminal."""

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {}

    def _with_warnings(self, wide: bool) -> Iterator[Block]:
        yield from self._blocks(wide)
        if self.warnings:
            yield Bullets([f"Warning: {warning}" for warning in self.warnings])

    def __repr__(self) -> str:
        return to_terminal(self._with_warnings(wide=False))

    def _repr_html_(self) -> str:
        return to_html(self._with_warnings(wide=True))


P = TypeVar("P", bound=Printable)


def announced(outcome: P) -> P:
    """A public function's outcome, once its warnings have been raised at the caller's line."""
    for notice in outcome.warnings:
        warn(notice, NormevalWarning, stacklevel=3)
    return outcome


class Outcome(Printable, Generic[R]):
    """A result for each system and policy. Index it by policy, or by (system, policy).

    With several data sets, index it by (system, dataset, policy).
    """

    def __init__(self, results: Sequence[R], warnings: Iterable[Notice]) -> None:
        self.results = tuple(results)
        self.warnings = tuple(dict.fromkeys(warnings))

    def __getitem__(self, key: str | tuple[str, ...]) -> R:
        found = [result for result in self.results if key in _keys(result)]
        if len(found) != 1:
            keys = ", ".join(repr(_keys(result)[0]) for result in self.results)
            raise KeyError(f"{key!r} does not pick one result. The results are {keys}.")
        return found[0]

    def __contains__(self, key: object) -> bool:
        return any(key in _keys(result) for result in self.results)

    def __iter__(self) -> Iterator[R]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)
