"""Lists, arrays, columns and mappings as a source."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from os import PathLike
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.metrics.row import Spans
from normeval.readers.fields.columns import (
    Columns,
    RowError,
    field_column,
    id_column,
    set_golds,
    set_predictions,
)
from normeval.readers.fields.hints import list_hints, warnings_for
from normeval.readers.fields.values import plain_values
from normeval.readers.held import Held
from normeval.readers.joining.matching import Side, join
from normeval.readers.joining.samples import grouped
from normeval.readers.sources import HeldSource
from normeval.scoring.batch import Source


def memory_source(
    predictions: Any,
    answers: Any,
    *,
    ids: Any = None,
    fields: Mapping[str, Iterable[Any]] | None = None,
    name: str = "predictions",
    samples: bool = False,
) -> Source:
    """Parallel lists, or two mappings from id.

    `fields` are in the order of the answers, and the one named `question` has the questions.
    """
    predicted_ids, predicted = _keys_and_values(predictions, "predictions", "prediction_text")
    gold_ids, golds = _keys_and_values(answers, "answers", "answers")
    is_keyed = predicted_ids is not None and gold_ids is not None
    if ids is not None:
        if is_keyed:
            raise InputError("The predictions and answers have ids of their own. Leave out `ids`.")
        given = _as_list(ids, "ids")
        predicted_ids, gold_ids = predicted_ids or given, gold_ids or given
    elif not is_keyed and (predicted_ids or gold_ids):
        raise InputError(
            "Only one of predictions and answers is keyed by id. Pass two lists, two mappings, "
            "or the list's `ids`."
        )
    if not is_keyed and predicted_ids is gold_ids:
        _check_length(predicted, "predictions", len(golds))
    ours = _columns(predicted_ids, predicted, "predictions", samples)
    theirs = _columns(gold_ids, golds, "answers", samples)
    for field, column in (fields or {}).items():
        values = _field_values(column, field, theirs)
        _check_length(values, f"values of {field}", len(golds))
        theirs.fields[field] = field_column(values)
    theirs.questions = theirs.fields.get("question")
    warnings = list(warnings_for(name, ours.counts + theirs.counts))

    def held(columns: Columns, label: str) -> Held:
        return grouped(Held.of(columns), label) if samples else Held.of(columns)

    if predicted_ids is gold_ids:
        theirs.predictions = ours.predictions
        theirs.may_have_spans |= ours.may_have_spans
        rows = held(theirs, name)
    else:
        sides = Side(name, held(ours, name)), Side("answers", held(theirs, "answers"))
        rows, _, unmatched = join(*sides)
        warnings += unmatched
    source = HeldSource(name, rows, samples)
    source.warnings = warnings
    return source


def _keys_and_values(given: Any, what: str, key: str) -> tuple[list[Any] | None, list[Any]]:
    if isinstance(given, Mapping):
        return list(given), list(given.values())
    values = _as_list(given, what)
    # The records of Hugging Face evaluate.
    if values and all(type(row) is dict and "id" in row and key in row for row in values):
        return [row["id"] for row in values], [row[key] for row in values]
    return None, values


def _as_list(given: Any, what: str) -> list[Any]:
    if isinstance(given, str | bytes | PathLike):
        raise InputError(
            f"The {what} must be a list, not the single string {excerpt(given)}. "
            "Use normeval.score for one row, or normeval.read for a file."
        )
    if hasattr(type(given), "columns") or hasattr(type(given), "column_names"):
        raise InputError(f"The {what} must be one column, not a whole table.")
    if hasattr(given, "to_pylist") or hasattr(given, "tolist"):
        given = plain_values(given)
    is_iterable = isinstance(given, Iterable) or hasattr(given, "__getitem__")
    if not is_iterable or isinstance(given, str | set | frozenset):
        raise InputError(f"The {what} must be a list, not {type(given).__name__}.")
    return list(given)


def _field_values(column: Any, field: str, golds: Columns) -> list[Any]:
    if isinstance(column, Mapping):
        return list(map({str(id).strip(): column[id] for id in column}.get, map(str, golds.ids)))
    return _as_list(column, f"values of {field}")


def _check_length(values: list[Any], what: str, answers: int) -> None:
    if len(values) != answers:
        raise InputError(
            f"The {what} and the answers differ in length: {len(values):,} and {answers:,}. "
            "Give one of each for every question."
        )


def _columns(ids: list[Any] | None, values: list[Any], what: str, samples: bool) -> Columns:
    if not values:
        raise InputError(f"The {what} are empty, so there is nothing to score.")
    if ids is not None and len(ids) != len(values):
        raise InputError(
            f"The ids and the {what} differ in length: {len(ids):,} and {len(values):,}."
        )
    columns = Columns(range(1, len(values) + 1), has_samples=samples)
    try:
        if ids is not None:
            columns.ids = id_column(ids)
            id, times = Counter(columns.ids).most_common(1)[0]
            if times > 1 and not samples:
                raise InputError(
                    f"The {what} have the duplicate id {excerpt(id)}. Keep one or, if they are "
                    "samples of one question, pass samples=True to evaluate."
                )
        (set_golds if what == "answers" else set_predictions)(columns, values)
    except RowError as error:
        raise InputError(f"{what}[{error.args[0]}]: {error.args[1]}") from None
    if what == "answers":
        columns.counts.update(list_hints(values))
    texts = chain(columns.predictions, chain.from_iterable(columns.answers))
    columns.may_have_spans |= Spans in set(map(type, texts))
    return columns
