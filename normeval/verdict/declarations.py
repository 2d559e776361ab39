"""What a guard and a tolerance are. Each is declared once, below the functions that it names."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from normeval.metrics.row import Row
from normeval.verdict.match import Match
from normeval.verdict.prediction import Prediction


@dataclass(frozen=True, kw_only=True)
class Declaration:
    name: str
    description: str
    # A prediction and a gold whose verdict it changes.
    example: tuple[str, str]
    # Raise it when verdicts change. It enters the digest of every policy that has this name.
    revision: int = 1


@dataclass(frozen=True, kw_only=True)
class Guard(Declaration):
    """A check that strikes words out of a match."""

    # The code, from `reasons.py`, of a verdict that it rejects.
    reason: str
    # The positions in the prediction that may not count.
    refuses: Callable[[Match], Collection[int]]


@dataclass(frozen=True, kw_only=True)
class Tolerance(Declaration):
    """A difference to overlook. It sets the hooks that it needs, which run in this order."""

    # The code, from `reasons.py`, of a verdict that it accepts outright.
    reason: str = "threshold_met"
    # Whether the row agrees outright with a raw gold, whatever the metric says.
    agrees: Callable[[Row, str], bool] | None = None
    # Another reading of the raw prediction, given the (normalized, raw) golds. It is tried second.
    reread: Callable[[str, list[tuple[str, str]]], str] | None = None
    # A shorter raw gold. It is tried after the whole one.
    shorten: Callable[[str, Row], str] | None = None
    # The normalized gold, put as the prediction puts it.
    restate: Callable[[Match], str] | None = None
    # The words of either side in a common spelling.
    respell: Callable[[list[str]], list[str]] | None = None
    # Other words of the prediction that stand for a word of the gold.
    forms: Callable[[str, Prediction], Iterable[str]] | None = None
    # More positions that stand for words of the gold, where some are still missing.
    extend: Callable[[Match], dict[int, str]] | None = None
    # Missing words of the gold that need not be there.
    excuse: Callable[[Match], Collection[str]] | None = None
    # The words of either side that the metric counts.
    counted: Callable[[list[str]], list[str]] | None = None
