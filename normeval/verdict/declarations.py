"""What a guard and a tolerance are. Each is declared once, below the functions that it names."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from normeval.language.answer import REVISION, Answer
from normeval.metrics.row import Row
from normeval.steps.base import Step
from normeval.verdict.match import Match


@dataclass(frozen=True, kw_only=True)
class Declaration:
    name: str
    description: str
    # A prediction and a gold whose verdict it changes.
    example: tuple[str, str]
    # Raise it when verdicts change. It enters the digest of every policy that has this name.
    revision: int = 1
    # Steps whose rules or tables it uses. Their revisions enter the digest too.
    relies_on: tuple[type[Step], ...] = ()
    # Distributions whose versions join the signature.
    libraries: tuple[str, ...] = ()

    def revisions(self) -> dict[str, int]:
        """The revision of all that can move its verdicts."""
        steps = {f"step {step.name}": step.revision for step in self.relies_on}
        return {self.name: self.revision, "answer": REVISION, **steps}


@dataclass(frozen=True, kw_only=True)
class Guard(Declaration):
    """A check that strikes words out of a match."""

    # The code, from `reasons.py`, of a verdict that it rejects.
    reason: str
    # The positions in the prediction that may not count.
    refuses: Callable[[Match], Collection[int]]
    # Those positions and perhaps more, for less work. A match that can spare them all needs no
    # closer look.
    suspects: Callable[[Match], Collection[int]] | None = None


@dataclass(frozen=True, kw_only=True)
class Tolerance(Declaration):
    """A difference to overlook. It sets the hooks that it needs, which run in this order."""

    # The code, from `reasons.py`, of a verdict that it accepts outright.
    reason: str = "threshold_met"
    # Whether a row's prediction agrees outright with a gold, whatever the metric says.
    agrees: Callable[[Row, Answer, Answer], bool] | None = None
    # Another reading of the raw prediction, given the (normalized, raw) golds. It is tried second.
    reread: Callable[[str, list[tuple[str, str]]], str] | None = None
    # Another raw gold, which is tried after the gold itself.
    rewrite: Callable[[Match], str] | None = None
    # The normalized gold, put as the prediction puts it.
    restate: Callable[[Match], str] | None = None
    # The words of either side in a common spelling.
    respell: Callable[[list[str]], list[str]] | None = None
    # Other words that stand for a word of the gold.
    forms: Callable[[str], Iterable[str]] | None = None
    # More positions that stand for words of the gold, where some are still missing.
    extend: Callable[[Match], dict[int, str]] | None = None
    # Missing words of the gold that need not be there.
    excuse: Callable[[Match], Collection[str]] | None = None
    # Whether the metric leaves out the stop words of either side.
    skips_stop_words: bool = False
