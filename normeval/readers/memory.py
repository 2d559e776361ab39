"""Lists, arrays, columns and mappings as a source."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from os import PathLike
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.metrics.row import Spans
from normeval.readers.fields.columns import (
    BadValueError,
    field_column,
    gold_column,
    id_column,
    prediction_column,
    sample_column,
    with_samples,
)
from normeval.readers.fields.notices import LISTED, Notices, count_list_signs, warnings_for
from normeval.readers.fields.spelled_lists import listed_in
from normeval.readers.formats.arrays import plain_values
from normeval.readers.formats.frames import is_frame
from normeval.readers.joining.buffered import BufferedRows
from normeval.readers.joining.grouping import group_samples
from normeval.readers.joining.matching import JoinInput, join
from normeval.readers.sources import BufferedSource
from normeval.scoring.batch import Batch, Source


def memory_source(
    predictions: object,
    answers: object,
    *,
    ids: object = None,
    fields: Mapping[str, Iterable[object]] | None = None,
    name: str = "predictions",
    samples: bool = False,
) -> Source:
    """Parallel lists, or two mappings from id.

    `fields` are in the order of the answers, and the one named `question` has the questions.
    """
    predicted_ids, predicted = _keys_and_values(predictions, "predictions", "prediction_text")
    gold_ids, golds = _keys_and_values(answers, "answers", "answers")
    predicted_ids, gold_ids = _settle_ids(predicted_ids, gold_ids, ids)
    is_parallel = predicted_ids is gold_ids
    if is_parallel:
        _check_length(predicted, "predictions", len(golds))
    ours, our_counts = _predicted_rows(predicted_ids, predicted, samples)
    theirs, their_counts = _gold_rows(gold_ids, golds, fields or {}, samples)
    if their_counts[LISTED] == len(golds) > 1:
        _check_not_spelled_lists(predicted, golds)
    warnings = list(warnings_for(name, our_counts + their_counts))

    def grouped(rows: BufferedRows, label: str) -> BufferedRows:
        return group_samples(rows, label) if samples else rows

    if is_parallel:
        has_spans = ours.has_spans or theirs.has_spans
        rows = grouped(replace(theirs, predictions=ours.predictions, has_spans=has_spans), name)
    else:
        rows, _, unmatched, _ = join(
            JoinInput(name, grouped(ours, name)), JoinInput("answers", grouped(theirs, "answers"))
        )
        warnings += unmatched
    return BufferedSource(name, rows, samples, warnings)


def _check_not_spelled_lists(predictions: list[object], golds: list[object]) -> None:
    """Where the predictions spell lists too, the task is to write one."""
    if any(type(text) is str and "[" in text for text in predictions):
        return
    if all(type(gold) is str and listed_in(gold) is not None for gold in golds):
        raise InputError(
            f"Every answer is a text that spells a list, as {excerpt(golds[0])} does; pandas reads "
            "lists from CSV so. Read the file with normeval.read, or parse them with "
            "ast.literal_eval. If each is meant as one gold, put it in a list of its own."
        )


def _settle_ids(
    predicted: list[object] | None, gold: list[object] | None, ids: object
) -> tuple[list[object] | None, list[object] | None]:
    """The ids of the predictions and of the answers. `ids` are for a side that has none."""
    is_keyed = predicted is not None and gold is not None
    if ids is not None:
        if is_keyed:
            raise InputError("The predictions and answers have ids of their own. Leave out `ids`.")
        given = _as_list(ids, "ids")
        return predicted or given, gold or given
    if not is_keyed and (predicted or gold):
        raise InputError(
            "Only one of predictions and answers is keyed by id. Pass two lists, two mappings, "
            "or the list's `ids`."
        )
    return predicted, gold


def _predicted_rows(
    ids: list[object] | None, values: list[object], samples: bool
) -> tuple[BufferedRows, Counter[str]]:
    notices = Notices()
    with _positions_named("predictions"):
        own_ids = _ids(ids, len(values), "predictions", samples)
        if samples:
            batch = with_samples(Batch(own_ids, [], []), sample_column(values, notices))
        else:
            batch = Batch(own_ids, prediction_column(values, notices), [])
    return _buffered(batch), notices.counts


def _gold_rows(
    ids: list[object] | None,
    values: list[object],
    fields: Mapping[str, Iterable[object]],
    samples: bool,
) -> tuple[BufferedRows, Counter[str]]:
    notices = Notices()
    with _positions_named("answers"):
        own_ids = _ids(ids, len(values), "answers", samples)
        answers = gold_column(values, notices)
    notices.counts.update(count_list_signs(values))
    extra = {name: _field(column, name, own_ids) for name, column in fields.items()}
    return _buffered(Batch(own_ids, [], answers, extra.get("question"), extra)), notices.counts


def _buffered(batch: Batch) -> BufferedRows:
    """A caller's own `Spans` pass for plain texts when read, so they are looked for here."""
    texts = chain(batch.predictions, chain.from_iterable(batch.answers))
    return replace(BufferedRows.of(batch), has_spans=Spans in set(map(type, texts)))


@contextmanager
def _positions_named(what: str) -> Iterator[None]:
    try:
        yield
    except BadValueError as error:
        raise InputError(f"{what}[{error.row}]: {error.problem}") from None


def _ids(given: list[object] | None, rows: int, what: str, samples: bool) -> list[str] | range:
    if not rows:
        raise InputError(f"The {what} are empty, so there is nothing to score.")
    if given is None:
        return range(1, rows + 1)
    if len(given) != rows:
        raise InputError(f"The ids and the {what} differ in length: {len(given):,} and {rows:,}.")
    ids = id_column(given)
    id, times = Counter(ids).most_common(1)[0]
    if times > 1 and not samples:
        raise InputError(
            f"The {what} have the duplicate id {excerpt(id)}. Keep one row for each id, and score "
            "data sets apart. If they are samples of one question, pass samples=True to evaluate."
        )
    return ids


def _field(column: Iterable[object], name: str, ids: list[str] | range) -> list[str | None]:
    if isinstance(column, Mapping):
        by_id = {str(id).strip(): column[id] for id in column}
        return field_column([by_id.get(str(id)) for id in ids])
    values = _as_list(column, f"values of {name}")
    _check_length(values, f"values of {name}", len(ids))
    return field_column(values)


def _keys_and_values(
    given: object, what: str, key: str
) -> tuple[list[object] | None, list[object]]:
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
    if is_frame(given):
        raise InputError(f"The {what} must be one column, not a whole table.")
    if hasattr(given, "to_pylist") or hasattr(given, "tolist"):
        given = plain_values(given)
    is_iterable = isinstance(given, Iterable) or hasattr(given, "__getitem__")
    if not is_iterable or isinstance(given, str | set | frozenset):
        raise InputError(f"The {what} must be a list, not {type(given).__name__}.")
    return list(given)


def _check_length(values: list[object], what: str, answers: int) -> None:
    if len(values) != answers:
        raise InputError(
            f"The {what} and the answers differ in length: {len(values):,} and {answers:,}. "
            "Give one of each for every question."
        )
