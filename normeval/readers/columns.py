"""A chunk of records as checked columns: all at once if they are regular, else row by row."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any, TypeVar

from normeval.errors import InputError, counted, excerpt
from normeval.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.metrics.row import Spans
from normeval.readers.cells import listed_in, looks_listed
from normeval.readers.json_text import collector_paused
from normeval.readers.names import listing, named_once
from normeval.readers.paths import Column, Expression, Path
from normeval.readers.plans import Plan
from normeval.readers.tables import Chunk
from normeval.readers.values import (
    has_whole_float,
    read_field,
    read_golds,
    read_id,
    read_prediction,
)
from normeval.scoring.examples import Batch

T = TypeVar("T")

_WARNINGS = {
    "missing": "the prediction is null or absent in {rows}, counted as missing and scored 0.",
    "empty": "the gold is empty in {rows}, counted as unanswerable.",
    "floats": (
        "in {rows}, a whole number came as a float and was read as in '1984.0'. "
        "Store answers as text; with pandas, read them with dtype=str."
    ),
    "listed": (
        "in {rows}, the gold looks like a list but is a text, and was read as one gold. "
        "Store several golds as a list of strings."
    ),
}


@dataclass
class Columns:
    """Like a batch, but a side that the file lacks is empty."""

    ids: list[str] | range
    predictions: list[str | None] = field(default_factory=list)
    answers: list[list[str]] = field(default_factory=list)
    questions: list[str | None] | None = None
    fields: dict[str, list[str | None]] = field(default_factory=dict)
    may_have_spans: bool = False
    # How many rows each of the warnings applies to.
    counts: Counter[str] = field(default_factory=Counter)

    def batch(self) -> Batch:
        spans = sum(map(_has_spans, self.predictions, self.answers)) if self.may_have_spans else 0
        return Batch(self.ids, self.predictions, self.answers, self.questions, self.fields, spans)

    def take(self, pick: Callable[[list[Any]], list[Any]], ids: list[str] | range) -> "Columns":
        """Some of the rows, which `pick` takes from a column."""
        return Columns(
            ids,
            self.predictions and pick(self.predictions),
            self.answers and pick(self.answers),
            self.questions and pick(self.questions),
            {name: pick(column) for name, column in self.fields.items()},
            self.may_have_spans,
        )

    def extend(self, more: "Columns") -> None:
        if isinstance(self.ids, list):
            self.ids += map(str, more.ids)
        else:
            self.ids = range(1, len(self.ids) + len(more.ids) + 1)
        self.predictions += more.predictions
        self.answers += more.answers
        if self.questions and more.questions:
            self.questions += more.questions
        for name, column in self.fields.items():
            column += more.fields[name]
        self.may_have_spans |= more.may_have_spans
        self.counts += more.counts


class RowError(Exception):
    """A fault in one value, with the position of its row."""


@collector_paused()
def read_columns(plan: Plan, chunk: Chunk) -> Columns:
    scored = [path.name for path in (plan.prediction, plan.gold) if isinstance(path, Column)]
    records = chunk.load(scored)
    columns = Columns(range(chunk.start + 1, chunk.start + len(records) + 1))
    try:
        _check_late_rivals(plan, records)
        if plan.id:
            columns.ids = id_column(_pull(plan.id, records))
        if plan.prediction:
            values = _pull(plan.prediction, records)
            if plan.has_cells and isinstance(plan.prediction, Column):
                values = each(_prediction_cell, values)
            set_predictions(columns, values)
        if plan.gold:
            _set_golds_of_file(columns, _pull(plan.gold, records), plan)
        if plan.question:
            columns.questions = field_column(_pull(plan.question, records))
        for name, path in plan.fields.items():
            columns.fields[name] = field_column(_pull(path, records))
    except RowError as error:
        row, message = error.args
        id = f" (id {excerpt(columns.ids[row])})" if isinstance(columns.ids, list) else ""
        raise InputError(f"{plan.label}, {chunk.place(row)}{id}: {message}") from None
    return columns


def warnings_for(label: str, counts: Counter[str]) -> Iterator[str]:
    for kind, text in _WARNINGS.items():
        if counts[kind]:
            yield f"{label}: {text.format(rows=counted(counts[kind], 'row'))}"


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
    if not _are_short_texts(values):
        given, values = values, each(read_prediction, values)
        columns.counts["floats"] += sum(map(has_whole_float, given))
        columns.may_have_spans |= Spans in set(map(type, values))
        columns.counts["missing"] += values.count(None)
    columns.predictions = values


def set_golds(columns: Columns, values: list[Any]) -> None:
    kinds = set(map(type, values))
    if kinds == {list} and max(map(len, values)) <= MAX_GOLDS:
        if _are_short_texts(list(chain.from_iterable(values))):
            columns.answers = values
            return
        if (texts := _texts_of_records(values)) is not None:
            columns.answers = texts
            return
    if str in kinds:
        columns.counts["listed"] += sum(type(gold) is str and looks_listed(gold) for gold in values)
    columns.answers = each(read_golds, values)
    if kinds != {str}:
        columns.counts["floats"] += sum(map(has_whole_float, values))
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


def _pull(path: Path, records: list[Any]) -> list[Any]:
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


def _set_golds_of_file(columns: Columns, values: list[Any], plan: Plan) -> None:
    if plan.has_cells:
        columns.counts["empty"] += sum(map(_is_blank, values))
        values = each(_gold_cell, values)
    elif isinstance(plan.gold, Expression):
        # A projection also gives an empty list where its key is absent.
        columns.counts["empty"] += values.count([])
    set_golds(columns, values)
    if plan.gold_separator:
        split = map(_split, columns.answers, repeat(plan.gold_separator))
        answers = each(read_golds, list(split))
        columns.counts["empty"] += answers.count([]) - columns.answers.count([])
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
    listed = listed_in(cell) if cell.strip() else []
    return cell if listed is None else listed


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
