"""A chunk of records as checked columns: all at once if they are regular, else row by row."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, repeat
from typing import Any, TypeVar

from normeval.base.errors import InputError, excerpt
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.metrics.row import Spans
from normeval.readers.fields import hints
from normeval.readers.fields.messages import Choices
from normeval.readers.fields.names import listing, named_once
from normeval.readers.fields.paths import Column, Computed, Expression, Path
from normeval.readers.fields.plans import Plan
from normeval.readers.fields.spelled_lists import listed_in, unspelled
from normeval.readers.fields.values import (
    has_whole_float,
    read_field,
    read_golds,
    read_id,
    read_prediction,
    read_samples,
)
from normeval.readers.formats.json_lines import LineBlock
from normeval.readers.formats.json_text import collector_paused
from normeval.readers.formats.table import Chunk
from normeval.scoring.batch import Batch

T = TypeVar("T")
# A row's system, and which copy of it this is.
Group = tuple[str | None, str | None]


@dataclass
class Columns:
    """Like a batch, but a side that the file lacks is empty."""

    ids: list[str] | range
    # A text or None; with `has_samples`, a list of these.
    predictions: list[Any] = field(default_factory=list)
    answers: list[list[str]] = field(default_factory=list)
    questions: list[str | None] | None = None
    fields: dict[str, list[Any]] = field(default_factory=dict)
    may_have_spans: bool = False
    has_samples: bool = False
    groups: list[Group] | None = None
    # The tool's own row scores.
    scores: dict[str, list[float | None]] = field(default_factory=dict)
    # How many rows each of the warnings applies to.
    counts: Counter[str] = field(default_factory=Counter)

    def batch(self) -> Batch:
        spans = sum(map(_has_spans, self.predictions, self.answers)) if self.may_have_spans else 0
        return Batch(self.ids, self.predictions, self.answers, self.questions, self.fields, spans)

    def take(self, pick: Callable[[Any], Any]) -> "Columns":
        """Some of the rows, which `pick` takes from a column."""
        return replace(
            self,
            ids=pick(self.ids),
            predictions=self.predictions and pick(self.predictions),
            answers=self.answers and pick(self.answers),
            questions=self.questions and pick(self.questions),
            fields={name: pick(column) for name, column in self.fields.items()},
            scores={name: pick(column) for name, column in self.scores.items()},
        )

    def at(self, rows: list[int]) -> "Columns":
        part = self.take(lambda column: [column[row] for row in rows])
        return replace(part, ids=range(len(rows))) if isinstance(self.ids, range) else part

    def score_totals(self) -> dict[str, float]:
        totals = {}
        for metric, column in self.scores.items():
            totals[metric] = sum(filter(None, column))
            totals[f"{metric} rows"] = len(column) - column.count(None)
        return totals


class RowError(Exception):
    """A fault in one value, with the position of its row."""


@collector_paused()
def read_columns(plan: Plan, chunk: Chunk) -> Columns:
    if plan.is_large and isinstance(chunk, LineBlock):
        from normeval.readers.fields.typed_lines import typed_columns

        if columns := typed_columns(plan, chunk):
            return columns
    return _read_plainly(plan, chunk)


def _read_plainly(plan: Plan, chunk: Chunk) -> Columns:
    scored = [path.name for path in (plan.prediction, plan.gold) if isinstance(path, Column)]
    records = chunk.load(scored)
    pull = partial(_pull, records)
    columns = Columns(range(chunk.start + 1, chunk.start + len(records) + 1))
    columns.has_samples = plan.samples
    try:
        _check_late_rivals(plan, records)
        if plan.id:
            columns.ids = id_column(pull(plan.id))
        if plan.prediction:
            _set_predictions_of_file(columns, pull(plan.prediction), plan)
        if plan.gold:
            _set_golds_of_file(columns, pull(plan.gold), plan)
        if plan.question:
            columns.questions = field_column(pull(plan.question))
        columns.fields = {name: field_column(pull(path)) for name, path in plan.fields.items()}
        if plan.system:
            copies = field_column(pull(plan.copy)) if plan.copy else repeat(None)
            columns.groups = list(zip(field_column(pull(plan.system)), copies, strict=False))
    except RowError as error:
        row, message = error.args
        id = f" (id {excerpt(columns.ids[row])})" if isinstance(columns.ids, list) else ""
        raise InputError(f"{plan.label}, {chunk.place(row)}{id}: {message}") from None
    for metric, path in plan.scores.items():
        columns.scores[metric] = [score_at(path, record) for record in records]
    for warning, applies in plan.doubts.items():
        columns.counts[warning] += sum(bool(_attempt(applies, record)) for record in records)
    if plan.prediction and plan.gold and not plan.samples:
        near = hints.count_point_zero(columns.predictions, columns.answers)
        columns.counts[hints.POINT_ZERO] += near
    return columns


def score_at(path: Path, record: Any) -> float | None:
    """A tool's own score for a row, if it is a number from 0 to 1."""
    value = _attempt(path.get, record)
    score = _attempt(float, value)
    return score if score is not None and 0 <= score <= 1 else None


def _attempt(function: Callable[[Any], T], value: Any) -> T | None:
    """For what only leads to a warning, and must not stop a run."""
    with suppress(LookupError, TypeError, AttributeError, ValueError, OverflowError):
        return function(value)
    return None


def each(read: Callable[[Any], T], values: list[Any]) -> list[T]:
    done: list[T] = []
    try:
        done.extend(map(read, values))
    except InputError as error:
        raise RowError(len(done), str(error)) from None
    except RecursionError:
        raise RowError(len(done), "A value is nested too deeply.") from None
    return done


def id_column(values: list[Any]) -> list[str]:
    try:
        ids = list(map(str.strip, values))
    except TypeError:
        return each(read_id, values)
    return ids if all(ids) else each(read_id, values)


def field_column(values: list[Any]) -> list[str | None]:
    return values if _are_short_texts(values) else each(read_field, values)


def set_predictions(columns: Columns, values: list[Any]) -> None:
    if not columns.has_samples and _are_short_texts(values):
        columns.predictions = values
        return
    columns.predictions = each(read_samples if columns.has_samples else read_prediction, values)
    texts = columns.predictions
    if columns.has_samples:
        texts = list(chain.from_iterable(texts))
    columns.counts[hints.FLOATS] += sum(map(has_whole_float, values))
    columns.counts[hints.MISSING] += texts.count(None)
    columns.may_have_spans |= Spans in set(map(type, texts))


def set_golds(columns: Columns, values: list[Any]) -> None:
    kinds = set(map(type, values))
    if kinds == {str} and _are_short_texts(values):
        columns.answers = [[gold] for gold in values]
        return
    if kinds == {list} and max(map(len, values)) <= MAX_GOLDS:
        if _are_short_texts(list(chain.from_iterable(values))):
            columns.answers = values
            return
        if (texts := _texts_of_records(values)) is not None:
            columns.answers = texts
            return
    columns.answers = each(read_golds, values)
    columns.counts[hints.FLOATS] += sum(map(has_whole_float, values))
    columns.may_have_spans |= Spans in set(map(type, chain.from_iterable(columns.answers)))


def _check_late_rivals(plan: Plan, records: list[Any]) -> None:
    """Only a row with more keys than the first rows had can bring a second gold or prediction."""
    try:
        if plan.has_cells or max(map(len, records)) <= plan.most_keys:
            return
    except TypeError:
        return
    for role, path in {"prediction": plan.prediction, "gold": plan.gold}.items():
        if not isinstance(path, Column):
            continue
        for row, record in enumerate(records):
            if type(record) is dict and len(found := named_once(tuple(record), path.synonyms)) > 1:
                cure = f"Choose one with --{role}-field."
                raise RowError(
                    row, f"The columns {listing(found)} could each be the {role}. {cure}"
                )


def _pull(records: list[Any], path: Path) -> list[Any]:
    try:
        return path.pull(records)
    except (InputError, RecursionError):
        return each(path.get, records)


def _are_short_texts(values: list[Any]) -> bool:
    try:
        total = len("".join(values))  # The quickest check that every one is a string.
    except TypeError:
        return False
    return total <= MAX_ANSWER_CHARACTERS or max(map(len, values)) <= MAX_ANSWER_CHARACTERS


def _texts_of_records(values: list[list[Any]]) -> list[list[str]] | None:
    """SQuAD's golds, each of which is a {"text": ...} record."""
    try:
        texts = [[gold["text"] for gold in golds] for golds in values]
    except (LookupError, TypeError):
        return None
    return texts if _are_short_texts(list(chain.from_iterable(texts))) else None


def _set_predictions_of_file(columns: Columns, values: list[Any], plan: Plan) -> None:
    if plan.has_cells and isinstance(plan.prediction, Column):
        values = each(_prediction_cell, values)
    if isinstance(plan.prediction, Computed) and not plan.samples:
        columns.counts[hints.CHOICES] += sum(type(v) is Choices and len(v) > 1 for v in values)
        values = [next(iter(v), None) if type(v) is Choices else v for v in values]
    set_predictions(columns, values)


def _set_golds_of_file(columns: Columns, values: list[Any], plan: Plan) -> None:
    if plan.has_cells:
        columns.counts[hints.EMPTY] += sum(map(_is_blank, values))
        values = each(_gold_cell, values)
    elif isinstance(plan.gold, Expression):
        # A projection also gives an empty list where its key is absent.
        columns.counts[hints.EMPTY] += values.count([])
    set_golds(columns, values)
    if not plan.gold_separator:
        columns.counts.update(hints.list_hints(values))
    else:
        split = map(_split, columns.answers, repeat(plan.gold_separator))
        answers = each(read_golds, list(split))
        columns.counts[hints.EMPTY] += answers.count([]) - columns.answers.count([])
        columns.answers = answers


def _prediction_cell(cell: Any) -> Any:
    return (type(cell) is str and cell.startswith("[") and listed_in(cell)) or cell


def _is_blank(cell: Any) -> bool:
    if type(cell) is list:
        return all(map(_is_blank, cell))
    return type(cell) is str and not cell.strip()


def _gold_cell(cell: Any) -> Any:
    if type(cell) is list:  # Several columns, chosen with JMESPath.
        return [gold for part in cell for gold in read_golds(_gold_cell(part))]
    if type(cell) is not str:
        return cell
    return unspelled(cell) if cell.strip() else []


def _split(golds: list[str], separator: str) -> list[str]:
    split: list[str] = []
    for gold in golds:
        if separator in gold and not isinstance(gold, Spans):
            split += filter(None, map(str.strip, gold.split(separator)))
        else:
            split.append(gold)
    return split


def _has_spans(prediction: str | None, golds: list[str]) -> bool:
    return any(isinstance(text, Spans) and len(text.parts) != 1 for text in (prediction, *golds))
