"""A file that is one value, such as a JSON document, before its rows have been found."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from normeval.base.input_files import InputFile
from normeval.readers.fields.paths import search
from normeval.readers.formats.json_text import RepeatedKeyError, decode_document, may_repeat_ids
from normeval.readers.formats.shelf import LongList

# Decoded whole, a document takes up to ten times its size.
_LONG_BYTES = 12 * 2**20
_HEAD_MEMBERS = 100


@dataclass
class Document:
    label: str
    container: str
    # Where the file is large, its arrays may be `LongList`s and its objects any `Mapping`.
    value: Any
    # Whether it is the only line of a JSON Lines file.
    is_line: bool = False
    # Whether `value` is an `Archive`, which only a tool can make sense of.
    is_archive: bool = False

    def select(self, expression: str) -> Self | None:
        """The part that --rows names, by its key or with JMESPath."""
        found = self.value
        if isinstance(found, dict) and expression in found:
            found = found[expression]
        elif re.fullmatch(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", expression, re.ASCII):
            found = dig(found, *expression.split("."))
        elif is_array(found) or isinstance(found, Mapping):
            from normeval.readers.formats.long_json import plain

            found = search(expression, plain(found))
        else:
            return None
        if found in (None, []):
            return None
        container = self.container + selected_by(expression)
        return replace(self, container=container, value=found, is_line=False)


def read_json(file: InputFile, numeric: bool) -> Any:
    if file.size > _LONG_BYTES and not (numeric or file.compressed):
        from normeval.readers.formats.long_json import decode_long

        with file.text() as text:
            unique_keys = may_repeat_ids(text.read(200))
        # Decoding it whole then says what is wrong, and where.
        with suppress(ValueError, RecursionError, RepeatedKeyError), file.text() as text:
            return decode_long(text, unique_keys)
    return decode_document(file.whole_text(), file.label, numeric)


def selected_by(expression: str) -> str:
    return f", rows from {expression}"


def is_array(value: Any) -> bool:
    return isinstance(value, list | LongList)


def first_of(values: Iterable[Any]) -> Any:
    return next(iter(values), None)


def head_of(document: Mapping[str, Any]) -> dict[str, Any]:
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
