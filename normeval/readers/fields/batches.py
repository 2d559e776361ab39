"""A chunk of raw records as a batch of rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from typing import Any, TypeVar

from normeval.base.errors import InputError, excerpt
from normeval.metrics.row import Spans
from normeval.readers.fields.columns import (
    BadValueError,
    count_span_rows,
    each,
    field_column,
    gold_column,
    id_column,
    prediction_column,
    sample_column,
    with_samples,
)
from normeval.readers.fields.logged import is_cut_off, read_score
from normeval.readers.fields.messages import Choices
from normeval.readers.fields.notices import (
    CHOICES,
    EMPTY,
    POINT_ZERO,
    Notices,
    SystemKey,
    count_list_signs,
    count_point_zero,
)
from normeval.readers.fields.paths import Column, Computed, Expression, FieldPath, FieldPaths
from normeval.readers.fields.spelled_lists import listed_in, unspelled
from normeval.readers.fields.typed_lines import read_typed_lines
from normeval.readers.fields.values import read_golds
from normeval.readers.formats.json_lines import LineBlock
from normeval.readers.formats.json_text import collector_paused
from normeval.readers.formats.json_values import first_of
from normeval.readers.formats.names import listing, named_once
from normeval.readers.formats.table import Chunk
from normeval.scoring.batch import Batch

T = TypeVar("T")


@collector_paused()
def read_batch(paths: FieldPaths, chunk: Chunk) -> tuple[Batch, Notices]:
    """The batch's predictions or answers are an empty list where `paths` has no path to them."""
    if isinstance(chunk, LineBlock) and (typed := read_typed_lines(paths, chunk)):
        return typed
    scored = [path.name for path in (paths.prediction, paths.gold) if isinstance(path, Column)]
    records = chunk.load(scored)
    ids: list[str] | range = range(chunk.start + 1, chunk.start + len(records) + 1)
    notices = Notices()
    try:
        _check_no_rival_columns(paths, records)
        if paths.id:
            ids = id_column(_pull(paths.id, records))
        batch = _batch(ids, paths, records, notices)
        notices.systems = _systems(paths, records)
    except BadValueError as error:
        id = f" (id {excerpt(ids[error.row])})" if isinstance(ids, list) else ""
        raise InputError(f"{paths.label}, {chunk.place(error.row)}{id}: {error.problem}") from None
    _notice_rows(batch, paths, records, notices)
    return batch, notices


def score_at(path: FieldPath, record: object) -> str | None:
    """A tool's own score for a row as decimal text, if it is a number from 0 to 1."""
    return read_score(_attempt(path.get, record))


def _batch(
    ids: list[str] | range, paths: FieldPaths, records: list[object], notices: Notices
) -> Batch:
    predictions, samples, answers, questions = [], [], [], None
    if paths.prediction:
        values = _prediction_values(_pull(paths.prediction, records), paths, notices)
        if paths.samples:
            samples = sample_column(values, notices)
        else:
            predictions = prediction_column(values, notices)
    if paths.gold:
        answers = _golds(_pull(paths.gold, records), paths, notices)
    if paths.question:
        questions = field_column(_pull(paths.question, records))
    extra = {name: field_column(_pull(path, records)) for name, path in paths.extra.items()}
    batch = Batch(ids, predictions, answers, questions, extra)
    if samples:
        batch = with_samples(batch, samples)
    batch = _with_what_the_tool_logged(batch, paths, records)
    if notices.may_have_spans:
        batch = replace(batch, span_rows=count_span_rows(batch.predictions, batch.answers))
    return batch


def _with_what_the_tool_logged(batch: Batch, paths: FieldPaths, records: list[object]) -> Batch:
    if not (paths.scores or paths.cut_off):
        return batch
    counts = batch.samples or [1] * len(records)
    tool_scores, cut_off = {}, None
    for metric, path in paths.scores.items():
        scores = list(map(read_score, _logged(path, records)))
        if len(batch) > len(records):
            # The one score of a record with several samples is that of none of them.
            by_record = zip(scores, counts, strict=True)
            scores = [own if count == 1 else None for own, count in by_record for _ in range(count)]
        tool_scores[metric] = scores
    if paths.cut_off:
        replies = zip(_logged(paths.cut_off, records), counts, strict=True)
        cut_off = [is_cut_off(own, sample) for own, count in replies for sample in range(count)]
    return replace(batch, tool_scores=tool_scores, cut_off=cut_off)


def _logged(path: FieldPath, records: list[object]) -> list[object]:
    return _attempt(path.pull, records) or [_attempt(path.get, record) for record in records]


def _systems(paths: FieldPaths, records: list[object]) -> list[SystemKey]:
    if not paths.system:
        return []
    copies = field_column(_pull(paths.copy, records)) if paths.copy else repeat(None)
    return list(zip(field_column(_pull(paths.system, records)), copies, strict=False))


def _notice_rows(batch: Batch, paths: FieldPaths, records: list[object], notices: Notices) -> None:
    for warning, applies in paths.row_warnings.items():
        notices.counts[warning] += sum(bool(_attempt(applies, record)) for record in records)
    if paths.prediction and paths.gold and not paths.samples:
        notices.counts[POINT_ZERO] += count_point_zero(batch.predictions, batch.answers)


def _prediction_values(values: list[object], paths: FieldPaths, notices: Notices) -> list[object]:
    if paths.has_cells and isinstance(paths.prediction, Column):
        return each(_prediction_cell, values)
    if isinstance(paths.prediction, Computed) and not paths.samples:
        notices.counts[CHOICES] += sum(type(v) is Choices and len(v) > 1 for v in values)
        return [first_of(value) if type(value) is Choices else value for value in values]
    return values


def _golds(values: list[object], paths: FieldPaths, notices: Notices) -> list[list[str]]:
    if paths.has_cells:
        notices.counts[EMPTY] += sum(map(_is_blank, values))
        values = each(_gold_cell, values)
    elif isinstance(paths.gold, Expression):
        # A projection also gives an empty list where its key is absent.
        notices.counts[EMPTY] += values.count([])
    answers = gold_column(values, notices)
    if not paths.gold_separator:
        notices.counts.update(count_list_signs(values))
        return answers
    split = each(read_golds, [_split(golds, paths.gold_separator) for golds in answers])
    notices.counts[EMPTY] += split.count([]) - answers.count([])
    return split


def _check_no_rival_columns(paths: FieldPaths, records: list[Any]) -> None:
    """Only a row with more keys than the first rows had can bring a second gold or prediction."""
    try:
        if paths.has_cells or max(map(len, records)) <= paths.most_keys:
            return
    except TypeError:
        return
    for role, path in {"prediction": paths.prediction, "gold": paths.gold}.items():
        if not isinstance(path, Column):
            continue
        for row, record in enumerate(records):
            if type(record) is dict and len(found := named_once(tuple(record), path.synonyms)) > 1:
                cure = f"Choose one with --{role}-field."
                raise BadValueError(
                    row, f"The columns {listing(found)} could each be the {role}. {cure}"
                )


def _pull(path: FieldPath, records: list[object]) -> list[object]:
    try:
        return path.pull(records)
    except (InputError, RecursionError):
        return each(path.get, records)


def _attempt(function: Callable[[Any], T], value: object) -> T | None:
    """For what is neither a prediction nor a gold, and must not stop a run."""
    with suppress(LookupError, TypeError, AttributeError, ValueError, OverflowError):
        return function(value)
    return None


def _prediction_cell(cell: object) -> object:
    if type(cell) is str and cell.startswith("["):
        return listed_in(cell) or cell
    return cell


def _is_blank(cell: object) -> bool:
    if type(cell) is list:
        return all(map(_is_blank, cell))
    return type(cell) is str and not cell.strip()


def _gold_cell(cell: object) -> object:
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
