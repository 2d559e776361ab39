"""What every metric is: frozen options and a function from a row to named numbers."""

from collections.abc import Callable, Hashable, Mapping
from typing import ClassVar

from normeval.base.components import Component
from normeval.metrics.row import Row


class Metric(Component):
    """A score from 0 to 1 for each row. Subclass it, and declare options as fields.

    Write `__call__` to compare two normalized texts; the best gold counts. Write `score_row`
    instead to see all golds, the raw texts and the question, or to fill several columns.
    """

    # The names of its columns, if it has several. Otherwise the one column is named by the id.
    # A column called exact_match, f1, precision, recall or contains replaces the standard one.
    columns: ClassVar[tuple[str, ...]] = ()
    # Whether it reads the `parts` of an answer that was given as a list.
    reads_parts: ClassVar[bool] = False
    # (options, prediction, golds) triples. The reference shows what the metric makes of each.
    examples: ClassVar[tuple[tuple[dict[str, object], str, list[str]], ...]] = ()

    def __call__(self, prediction: str, gold: str) -> float:
        """The score against one gold. It depends on the texts and the options alone."""
        raise NotImplementedError("it defines neither __call__ nor score_row")

    def score_row(self, row: Row) -> float | Mapping[str, float]:
        """The row's score or, with `columns`, a score for each of them."""
        return max((self(row.prediction, gold) for gold in row.counted_golds), default=0.0)

    def vote_key(self, answer: str, normalize: Callable[[str], str]) -> Hashable:
        """If it gives exact match: what two extracted answers share when they are the same."""
        return normalize(answer)

    def explain_row(self, row: Row) -> dict[str, list[str]]:
        """Texts that `explain` shows, each group under its title."""
        return {}

    @property
    def column_names(self) -> tuple[str, ...]:
        return self.columns or (self.id,)
