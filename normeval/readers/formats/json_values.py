"""Ways into decoded records, whose shape is not yet known: by key, or with JMESPath."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from normeval.base.errors import InputError, excerpt
from normeval.readers.formats.json_text import spelled
from normeval.readers.formats.spill import LongList

T = TypeVar("T")

# A decoded object. Its members are unchecked: whoever reads one must expect any value there.
JsonObject = Mapping[str, Any]

_HEAD_MEMBERS = 100


def is_array(value: object) -> bool:
    return isinstance(value, list | LongList)


def first_of(values: Iterable[T]) -> T | None:
    return next(iter(values), None)


def head_of(document: JsonObject) -> JsonObject:
    """The first members, which tell an object's shape. A map may have millions."""
    return dict(islice(document.items(), _HEAD_MEMBERS))


def dig(value: Any, *steps: str | int) -> Any:
    """What keys and positions lead to, or None. A position is never one in a string."""
    for step in steps:
        if isinstance(step, int):
            value = first_of(islice(value, step, None)) if is_array(value) else None
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
    return value


def is_chat(value: object) -> bool:
    """Whether this is a message or a list of them."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(first, Mapping) and (
        "role" in first or ("from" in first and "value" in first)
    )


def search(expression: str, value: object) -> Any:
    compiled = _compile(expression)
    if "`" in expression and (keys := _compared_with_numbers(expression)):
        if type(value) is list:
            value = [_numeric(keys, row) for row in value]
        else:
            value = _numeric(keys, value)
    try:
        return compiled.search(value)
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"The JMESPath {excerpt(expression)} fails: {str(error)[:200]}.") from None


@lru_cache(64)
def _compared_with_numbers(expression: str) -> list[str]:
    names = re.findall(r'(?:\b(\w++)|"([^"]++)")\s*+[<>=!]=?\s*+`\s*+-?\d', expression)
    return list(map("".join, names))


def _numeric(keys: list[str], row: object) -> object:
    """A cell is text, but one that is compared with a number is meant as a number."""
    if type(row) is not dict:
        return row
    numbers = {}
    for key in keys:
        if type(row.get(key)) is str:
            with suppress(ValueError):
                numbers[key] = spelled(row[key]) if row[key].strip() else None
    return row | numbers


@lru_cache(64)
def _compile(expression: str) -> Any:
    import jmespath

    try:
        return jmespath.compile(expression)
    except (ValueError, RecursionError):
        raise InputError(
            f"{excerpt(expression)} is neither a column nor valid JMESPath. "
            "Paths look like output.text, choices[0].text or answers[].text."
        ) from None
