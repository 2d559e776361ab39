"""Rows with one id, or else one question, as the samples of a question."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.readers.held import Held, Values, like, picked


def grouped(rows: Held, label: str) -> Held:
    """One row a question, in the order in which each is first seen."""
    groups: dict[str, list[int]] = {}
    # Golds alone may well have a question twice, with no samples to gather.
    keys = rows.ids if rows.has_ids else rows.predictions and rows.questions
    for row, key in enumerate(keys):
        if not key:
            raise InputError(f"{label}, row {row + 1}: samples need an id or a question. Add one.")
        groups.setdefault(key, []).append(row)
    if len(groups) in (0, len(rows)):
        return rows
    _check_golds(groups, list(rows.answers), label, "id" if rows.has_ids else "question")
    firsts = [own[0] for own in groups.values()]
    ids = picked(firsts, rows.ids) if rows.has_ids else range(1, len(groups) + 1)
    questions = rows.changed(lambda column: picked(firsts, column), ids)
    if not rows.predictions:
        return questions

    def gathered(column: Values, lists: list[list[Any]]) -> Values:
        return like(column, ([v for row in own for v in lists[row]] for own in groups.values()))

    counts = list(map(len, rows.predictions))
    fields = {
        name: gathered(column, [[v] * count for v, count in zip(column, counts, strict=True)])
        for name, column in rows.fields.items()
    }
    predictions = gathered(rows.predictions, list(rows.predictions))
    return replace(questions, predictions=predictions, fields=fields)


def filled(rows: Held) -> Held:
    """A question with no answer at all gets as many missing samples as the others have at least.

    With a single one, it would bring the largest k of pass@k down to 1.
    """
    fewest = min((len(own) for own in rows.predictions if _is_answered(own)), default=1)
    samples = (
        own if _is_answered(own) else [None] * max(fewest, len(own or ()))
        for own in rows.predictions
    )
    return replace(rows, predictions=like(rows.predictions, samples))


def spread(values: list[Any], counts: list[int]) -> list[Any]:
    """A value for each sample, from a value for each question."""
    return list(chain.from_iterable(map(repeat, values, counts)))


def spread_field(values: list[Any], counts: list[int]) -> list[Any]:
    """The same for a field, which may have a list with a value for each sample already."""
    return list(chain.from_iterable(map(_for_each_sample, values, counts)))


def _for_each_sample(value: Any, count: int) -> Iterator[Any]:
    own = value if isinstance(value, list) else [value]
    return chain(own, repeat(own[0], count - len(own)))


def _is_answered(samples: list[str | None] | None) -> bool:
    return samples is not None and samples.count(None) < len(samples)


def _check_golds(
    groups: dict[str, list[int]], golds: list[list[str]], label: str, key: str
) -> None:
    for name, (first, *others) in groups.items() if golds else ():
        for row in others:
            if set(golds[row]) != set(golds[first]):
                raise InputError(
                    f"{label}: the samples of {key} {excerpt(name)} have different golds: "
                    f"{excerpt(golds[first])} in row {first + 1}, {excerpt(golds[row])} in row "
                    f"{row + 1}. Give each question its own id."
                )
