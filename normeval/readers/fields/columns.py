"""Raw values as a batch's checked columns: all at once if they are regular, else one by one."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat, zip_longest
from typing import Any, TypeVar

from normeval.base.errors import InputError
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.metrics.row import Spans
from normeval.readers.fields.notices import MISSING, Notices
from normeval.readers.fields.values import (
    read_field,
    read_golds,
    read_id,
    read_prediction,
    read_samples,
)
from normeval.scoring.batch import Batch

T = TypeVar("T")
V = TypeVar("V")


class BadValueError(Exception):
    """A fault in one value. The caller knows how to name the place of its row."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(row, problem)
        self.row, self.problem = row, problem


def each(read: Callable[[V], T], values: Iterable[V]) -> list[T]:
    done: list[T] = []
    try:
        done.extend(map(read, values))
    except InputError as error:
        raise BadValueError(len(done), str(error)) from None
    except RecursionError:
        raise BadValueError(len(done), "A value is nested too deeply.") from None
    return done


def id_column(values: list[Any]) -> list[str]:
    try:
        ids = list(map(str.strip, values))
    except TypeError:
        return each(read_id, values)
    return ids if all(ids) else each(read_id, values)


def field_column(values: list[Any]) -> list[str | None]:
    return values if _are_short_texts(values) else each(read_field, values)


def prediction_column(values: list[Any], notices: Notices) -> list[str | None]:
    if _are_short_texts(values):
        return values
    texts = each(read_prediction, values)
    _notice_predictions(texts, notices)
    return texts


def sample_column(values: list[Any], notices: Notices) -> list[list[str | None]]:
    if _are_short_texts(values):
        return [[text] for text in values]
    samples = each(read_samples, values)
    _notice_predictions(list(chain.from_iterable(samples)), notices)
    return samples


def gold_column(values: list[Any], notices: Notices) -> list[list[str]]:
    kinds = set(map(type, values))
    if kinds == {str} and _are_short_texts(values):
        return [[gold] for gold in values]
    if kinds == {list} and max(map(len, values)) <= MAX_GOLDS:
        if _are_short_texts(list(chain.from_iterable(values))):
            return values
        if (texts := _texts_of_records(values)) is not None:
            return texts
    answers = each(read_golds, values)
    notices.may_have_spans |= Spans in set(map(type, chain.from_iterable(answers)))
    return answers


def count_span_rows(predictions: Iterable[str | None], answers: Iterable[list[str]]) -> int:
    """For `Batch.span_rows`. Either column may be empty."""
    return sum(
        any(isinstance(text, Spans) and len(text.parts) != 1 for text in (given, *(golds or ())))
        for given, golds in zip_longest(predictions, answers)
    )


def with_samples(questions: Batch, samples: list[list[str | None]]) -> Batch:
    """A row for each sample, from a row for each question."""
    counts = list(map(len, samples))

    def repeated(column: Iterable[T]) -> list[T]:
        return list(chain.from_iterable(map(repeat, column, counts)))

    return Batch(
        repeated(map(str, questions.ids)),
        list(chain.from_iterable(samples)),
        repeated(questions.answers),
        questions.questions and repeated(questions.questions),
        {name: repeated(column) for name, column in questions.fields.items()},
        samples=counts,
        is_numbered=not questions.has_ids,
    )


def _notice_predictions(texts: list[str | None], notices: Notices) -> None:
    notices.counts[MISSING] += texts.count(None)
    notices.may_have_spans |= Spans in set(map(type, texts))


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
