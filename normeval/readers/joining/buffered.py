"""Batches that are kept, for input that must be read through before it is scored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, pairwise, zip_longest
from operator import eq
from typing import Any, Self, TypeVar

from normeval.readers.fields.columns import count_span_rows, with_samples
from normeval.readers.fields.values import items_of
from normeval.readers.formats.spill import LongList, SpillFile, parts_of
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS
from normeval.scoring.batch import Batch

T = TypeVar("T")

_CUT_OFF = "cut off"


@dataclass
class BufferedRows:
    """Batches end to end, with a row for each question. Long columns spill to a file.

    A column that the input lacks is empty.
    """

    # A range stands for rows without ids.
    ids: LongList[str] | range
    # A text or None. With samples, a list of these; so too in a field whose rows were grouped.
    predictions: LongList[Any]
    answers: LongList[list[str]]
    questions: LongList[str | None]
    fields: dict[str, LongList[Any]]
    has_spans: bool = False
    # What the tool logged of each prediction: its scores by metric, and whether it was cut off.
    logged: dict[str, LongList[Any]] = field(default_factory=dict)
    # Whether `ids` are the row numbers that an earlier run made up.
    is_numbered: bool = False
    # The system, if the file says that the rows are one of its several runs.
    run_of: str | None = None

    @classmethod
    def of(cls, batch: Batch) -> Self:
        """One batch, kept in memory."""
        starts = [0, *accumulate(batch.samples)] if batch.samples else []

        def by_question(column: Sequence[object]) -> LongList[Any]:
            return LongList([column[a:b] for a, b in pairwise(starts)] if starts else column)

        predictions, has_spans = by_question(batch.predictions), batch.span_rows > 0
        logged = {name: by_question(column) for name, column in batch.tool_scores.items()}
        if batch.cut_off:
            logged[_CUT_OFF] = by_question(batch.cut_off)
        if starts:
            batch = batch.take(starts[:-1])
        ids = batch.ids
        return cls(
            LongList(ids) if isinstance(ids, list) and batch.has_ids else range(1, len(ids) + 1),
            predictions,
            LongList(batch.answers),
            LongList(batch.questions or ()),
            {name: LongList(column) for name, column in batch.fields.items()},
            has_spans,
            logged,
        )

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def has_ids(self) -> bool:
        return not (isinstance(self.ids, range) or self.is_numbered)

    def emptied(self, spill: SpillFile) -> Self:
        """The same columns with no rows, to be extended."""

        def column() -> LongList[Any]:
            return LongList(spill=spill)

        return replace(
            self,
            ids=range(1, 1) if isinstance(self.ids, range) else column(),
            predictions=column(),
            answers=column(),
            questions=column(),
            fields={name: column() for name in self.fields},
            logged={},
        )

    def without_numbers(self) -> Self:
        """Stored row numbers mean nothing in another file."""
        if not self.is_numbered:
            return self
        return replace(self, ids=range(1, len(self) + 1), is_numbered=False)

    def extend(self, more: "BufferedRows") -> None:
        if isinstance(self.ids, range) or isinstance(more.ids, range):
            self.ids = range(1, len(self) + len(more) + 1)
        else:
            self.ids.extend(more.ids)
        self.predictions.extend(more.predictions)
        self.answers.extend(more.answers)
        self.questions.extend(more.questions)
        for name, column in self.fields.items():
            column.extend(more.fields[name])
        for name, column in more.logged.items():
            self.logged.setdefault(name, LongList(spill=self.predictions.spill)).extend(column)
        self.has_spans |= more.has_spans

    def take(self, positions: Sequence[int], ids: LongList[str] | range | None = None) -> Self:
        """The rows at these positions, under their own ids or the given ones. -1 gives None."""
        if ids is None:
            own = self.ids
            ids = range(1, len(positions) + 1) if isinstance(own, range) else _take(own, positions)
        return replace(
            self,
            ids=ids,
            predictions=_take(self.predictions, positions),
            answers=_take(self.answers, positions),
            questions=_take(self.questions, positions),
            fields={name: _take(column, positions) for name, column in self.fields.items()},
            logged={name: _take(column, positions) for name, column in self.logged.items()},
        )

    def parts(self) -> Iterator[Self]:
        """A few thousand rows at a time, in memory."""
        for ids, predictions, answers, questions, *values in self._column_parts():
            yield replace(
                self,
                ids=range(ids[0], ids[-1] + 1) if isinstance(self.ids, range) else LongList(ids),
                predictions=LongList(predictions),
                answers=LongList(answers),
                questions=LongList(questions),
                fields=dict(zip(self.fields, map(LongList, values), strict=False)),
                logged=dict(
                    zip(self.logged, map(LongList, values[len(self.fields) :]), strict=True)
                ),
            )

    def batches(self, has_samples: bool) -> Iterator[Batch]:
        """Bounded in rows and in bytes. The samples of a question stay together."""
        for columns in self._column_parts():
            for piece in _bounded(columns, has_samples):
                yield self._batch(piece, has_samples)

    def _column_parts(self) -> Iterator[Sequence[list[Any]]]:
        columns = [self.ids, self.predictions, self.answers, self.questions, *self.fields.values()]
        columns += self.logged.values()
        return zip_longest(*(parts_of(column, CHUNK_ROWS) for column in columns), fillvalue=[])

    def _batch(self, columns: Sequence[list[Any]], has_samples: bool) -> Batch:
        given_ids, predictions, answers, questions, *values = columns
        ids = range(given_ids[0], given_ids[-1] + 1) if isinstance(self.ids, range) else given_ids
        fields = dict(zip(self.fields, values, strict=False))
        logged = dict(zip(self.logged, values[len(fields) :], strict=True))
        batch = Batch(ids, predictions, answers, questions or None, is_numbered=self.is_numbered)
        if has_samples:
            batch = with_samples(batch, predictions)
            fields = {name: _by_sample(column, predictions) for name, column in fields.items()}
            logged = {name: _padded(column, predictions) for name, column in logged.items()}
        cut_off = list(map(bool, logged.pop(_CUT_OFF, ()))) or None
        batch = replace(batch, fields=fields, tool_scores=logged, cut_off=cut_off)
        if self.has_spans:
            batch = replace(batch, span_rows=count_span_rows(batch.predictions, batch.answers))
        return batch


def positions_by_key(keys: Iterable[T]) -> Mapping[T, Sequence[int]]:
    positions: dict[T, list[int]] = {}
    for row, key in enumerate(keys):
        positions.setdefault(key, []).append(row)
    return positions


def are_equal(one: LongList[T], other: LongList[T]) -> bool:
    return len(one) == len(other) and all(map(eq, one, other))


def text_size(
    predictions: Iterable[str | None], answers: Iterable[list[str]], questions: Iterable[str | None]
) -> int:
    texts = chain(predictions, chain.from_iterable(answers), questions)
    return sum(map(len, filter(None, texts)))


def _take(column: LongList[Any], positions: Sequence[int]) -> LongList[Any]:
    """Only this one column is in memory meanwhile."""
    if not column or positions == range(len(column)):
        return column
    return LongList(map([*column, None].__getitem__, positions), column.spill)


def _bounded(columns: Sequence[list[Any]], has_samples: bool) -> Iterator[Sequence[list[Any]]]:
    """The columns, halved until each piece is small enough or is a single question."""
    ids, predictions, answers, questions, *_ = columns
    texts = list(chain.from_iterable(predictions)) if has_samples else predictions
    is_small = len(texts) <= CHUNK_ROWS and text_size(texts, answers, questions) <= CHUNK_BYTES
    if is_small or len(ids) == 1:
        yield columns
        return
    middle = len(ids) // 2
    yield from _bounded([column[:middle] for column in columns], has_samples)
    yield from _bounded([column[middle:] for column in columns], has_samples)


def _padded(column: list[Any], samples: list[list[str | None]]) -> list[Any]:
    """A value for each sample, with None for one that the file does not have."""
    return [
        value
        for values, own_samples in zip(column, samples, strict=True)
        for value, _ in zip_longest(values or (), own_samples)
    ]


def _by_sample(column: list[Any], samples: list[list[str | None]]) -> list[str | None]:
    """A value for each sample. Where a question has too few, its first stands in."""
    values = []
    for value, own_samples in zip(column, samples, strict=True):
        own = items_of(value)
        values += own + own[:1] * (len(own_samples) - len(own))
    return values
