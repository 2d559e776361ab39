"""How often a system abstains, and how it scores when it answers."""

from dataclasses import dataclass, field

from normeval.scoring.scored import ScoredBatch
from normeval.scoring.totals import Totals


@dataclass(frozen=True)
class Abstention:
    """It counts predictions, so each sample and each run. A missing one is in `total` alone."""

    total: int = 0
    abstained: int = 0
    answered: Totals = field(default_factory=Totals)

    @classmethod
    def of(cls, scored: ScoredBatch) -> "Abstention":
        """A blank reply is the empty answer, for which the declared phrases stand."""
        given = scored.batch.predictions
        blank = (row for row, text in enumerate(given) if text is not None and not text.strip())
        abstained = {*scored.abstained, *blank}
        silent = abstained.union(scored.batch.missing)
        answered = (values for row, values in enumerate(scored.scores) if row not in silent)
        return cls(len(given), len(abstained), Totals.of(answered, scored.columns))

    def __add__(self, other: "Abstention") -> "Abstention":
        return Abstention(
            self.total + other.total,
            self.abstained + other.abstained,
            self.answered + other.answered,
        )

    @property
    def rate(self) -> float:
        """In percent."""
        return 100 * self.abstained / self.total
