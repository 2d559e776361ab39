"""One value, from a file or from memory, as a prediction, a list of golds, an id or a field."""

import json
import reprlib
from collections.abc import Mapping
from numbers import Number, Real
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.metrics.row import Spans
from normeval.readers.fields.messages import reply_in
from normeval.readers.formats.arrays import is_null, plain_values
from normeval.readers.formats.json_values import is_chat

_TRIVIAQA_KEYS = (("value", "aliases"), ("Value", "Aliases"))


def read_prediction(value: object) -> str | None:
    """A text, a number, a list of spans or a chat as a prediction; None if it is missing."""
    if type(value) is str and len(value) <= MAX_ANSWER_CHARACTERS:
        return value
    if is_null(value):
        return None
    items = _items(value) or value
    return _answer(reply_in(items) if is_chat(items) else value, "prediction")


def read_samples(value: object) -> list[str | None]:
    """A list of predictions, or a single one, as the samples of a question."""
    items = _items(value)
    if items is None or is_chat(items):
        return [read_prediction(value)]
    return list(map(read_prediction, items)) or [None]


def read_golds(value: object) -> list[str]:
    """One gold, a list of golds or a Hugging Face `answers` record, as a list."""
    if type(value) is list and len(value) <= MAX_GOLDS:
        for gold in value:
            if type(gold) is not str or len(gold) > MAX_ANSWER_CHARACTERS:
                break
        else:
            return value
    elif type(value) is str and len(value) <= MAX_ANSWER_CHARACTERS:
        return [value]
    value = _unwrap(value)
    if is_null(value):
        raise InputError(
            "The gold answer is null or absent. Give an unanswerable question an empty list."
        )
    golds = sorted(value, key=str) if isinstance(value, set | frozenset) else _items(value)
    if golds is None:
        golds = [value]
    if len(golds) > MAX_GOLDS:
        raise InputError(f"There are {len(golds):,} golds; the limit is {MAX_GOLDS:,} a question.")
    return [_answer(_unwrap(gold), "gold answer") for gold in golds]


def read_id(value: object) -> str:
    """An id as text, so that 7 and "7" are the same."""
    text = _scalar(value)
    if text is None or not text.strip():
        raise InputError(
            f"The id must be a text or a number, not {_shown(value)}. Give every row one."
        )
    return text.strip()


def read_field(value: object) -> str | None:
    """Any value as text, for a question or a column to group by."""
    if is_null(value):
        return None
    text = _scalar(value)
    if text is None:
        return json.dumps(value, ensure_ascii=False, default=str)
    return text


def items_of(value: object) -> list[Any]:
    """A list, or a single value as a list of one: a string is never a list of characters."""
    return value if isinstance(value, list) else [value]


def _unwrap(value: object) -> object:
    if type(value) is dict or isinstance(value, Mapping):
        if "text" in value:
            return value["text"]
        for main, others in _TRIVIAQA_KEYS:
            if others in value:
                aliases, first = _items(value[others]), value.get(main)
                is_new = aliases is not None and isinstance(first, str) and first not in aliases
                return [first, *(aliases or ())] if is_new else value[others]
    return value


def _items(value: object) -> list[object] | None:
    if hasattr(value, "tolist"):
        value = plain_values(value)
    return list(value) if isinstance(value, list | tuple) else None


def _scalar(value: object) -> str | None:
    if isinstance(value, str):
        return value if type(value) in (str, Spans) else str.__str__(value)
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's are no subclass of Python's.
        return "true" if value else "false"
    if not isinstance(value, Number) or is_null(value):
        return None
    # A typed float has no spelling of its own, and pandas makes one of 1984 beside a gap.
    if isinstance(value, Real) and not hasattr(value, "spelling"):
        return "0" if value == 0 else str(value).removesuffix(".0")
    return str(value)


def _answer(value: object, what: str) -> str:
    text = _scalar(value)
    if text is None:
        items = _items(value)
        parts = [part for part in map(_scalar, items or ()) if part is not None]
        if items is None or len(parts) < len(items):
            raise InputError(
                f"A {what} must be a text, a number or a list of them, not {_shown(value)}."
            )
        text = Spans(parts)
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise InputError(
            f"A {what} has {len(text):,} characters; the limit is {MAX_ANSWER_CHARACTERS:,}."
        )
    return text


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return reprlib.repr(value)[:100]
    return "null" if value is None else excerpt(value)
