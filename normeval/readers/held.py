"""All the rows of a system, for input that must be read through before it is scored."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from normeval.readers.fields.columns import Columns
from normeval.readers.formats.shelf import LongList, Shelf

# A list, or a `LongList`. Either is read in order.
Values = Any


@dataclass
class Held:
    """Columns of one length. One that the file lacks is empty.

    With samples, a prediction is a list of them; so is a field once its rows have been grouped.
    """

    # A range stands for rows without ids.
    ids: Values
    predictions: Values = ()
    answers: Values = ()
    questions: Values = ()
    fields: dict[str, Values] = field(default_factory=dict)
    may_have_spans: bool = False
    # The sums and counts of the tool's own row scores.
    scores: Counter[str] = field(default_factory=Counter)

    @classmethod
    def on(cls, shelf: Shelf, fields: Iterable[str]) -> "Held":
        ids, predictions, answers, questions = (LongList(shelf) for _ in range(4))
        return cls(ids, predictions, answers, questions, {n: LongList(shelf) for n in fields})

    @classmethod
    def of(cls, part: Columns) -> "Held":
        questions = part.questions or ()
        return cls(
            part.ids, part.predictions, part.answers, questions, part.fields, part.may_have_spans
        )

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def has_ids(self) -> bool:
        return not isinstance(self.ids, range)

    def add(self, part: Columns) -> None:
        if isinstance(part.ids, range):
            self.ids = range(1, len(self) + len(part.ids) + 1)
        else:
            self.ids.extend(part.ids)
        self.predictions.extend(part.predictions)
        self.answers.extend(part.answers)
        self.questions.extend(part.questions or ())
        for name, column in self.fields.items():
            column.extend(part.fields[name])
        self.may_have_spans |= part.may_have_spans
        self.scores.update(part.score_totals())

    def changed(self, change: Callable[[Values], Values], ids: Values) -> "Held":
        """With `change` applied to each column but the ids."""
        return replace(
            self,
            ids=ids,
            predictions=self.predictions and change(self.predictions),
            answers=self.answers and change(self.answers),
            questions=self.questions and change(self.questions),
            fields={name: change(column) for name, column in self.fields.items()},
        )


def like(column: Values, values: Iterable[Any]) -> Values:
    """`values`, kept where `column` is."""
    return LongList(column.shelf, values) if isinstance(column, LongList) else list(values)


def picked(rows: Sequence[int], column: Values) -> Values:
    """The values at these positions, and None for -1. Only this column is in memory meanwhile."""
    if rows == range(len(column)):
        return column
    return like(column, map([*column, None].__getitem__, rows))


def are_equal(one: Collection[Any], other: Collection[Any]) -> bool:
    return len(one) == len(other) and all(a == b for a, b in zip(one, other, strict=True))
