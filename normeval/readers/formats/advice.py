"""What a file holds, in words for a user who must say where its fields are."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from normeval.base.errors import InputError, excerpt
from normeval.readers.formats.json_values import is_chat
from normeval.readers.formats.table import Table

_MAX_DEPTH = 6
_ROWS_LOOKED_AT = 20
_MOST_PATHS = 40
_EXAMPLE_WIDTH = 32


class NotUnderstoodError(InputError):
    """No built-in layout explains the file, though a plugin's may."""


class MissingColumnError(InputError):
    """No row has `column`. With `first_values`, a caller can tell which one was meant."""

    column: str
    first_values: dict[str, list[object]]


def path_to(*keys: str) -> str:
    """Keys as JMESPath, which needs quotes around most that are no plain words."""
    plain = re.compile(r"[A-Za-z_]\w*", re.ASCII)
    return ".".join(k if plain.fullmatch(k) else json.dumps(k, ensure_ascii=False) for k in keys)


def first_values(table: Table) -> dict[str, list[object]]:
    """Each column, or path inside one, with its values in the first rows."""
    values: dict[str, list[object]] = {}
    for row in table.sample[:_ROWS_LOOKED_AT]:
        for path, value in islice(_leaves(row, "", _MAX_DEPTH), 10 * _MOST_PATHS):
            values.setdefault(path, []).append(value)
    return values


def describe_columns(table: Table) -> str:
    """A sentence with each column, or path inside one, and a value that it has."""
    examples = {
        path: next((value for value in values if value not in (None, "", [])), values[-1])
        for path, values in first_values(table).items()
    }
    entries = {path: f"{path[:100]} = {_shown(value)}" for path, value in examples.items()}
    # Of Parquet, long columns are not loaded until they are asked for.
    loaded = table.sample[0] if type(table.sample[0]) is dict else {}
    entries |= {name: name for name in table.stated_columns or () if name not in loaded}
    # One wide object must not crowd out the columns beside it.
    nearest = set(sorted(entries, key=lambda path: path.count("."))[:_MOST_PATHS])
    shown = [entry for path, entry in entries.items() if path in nearest]
    if len(entries) > len(shown):
        shown.append("...")
    return f"The rows of {table.label} have: {'; '.join(shown)}."


def _leaves(value: object, path: str, depth: int) -> Iterator[tuple[str, object]]:
    is_row = not path
    if is_row and type(value) is list:
        for position, item in enumerate(value):
            yield from _leaves(item, f"[{position}]", depth - 1)
    elif not depth or (is_chat(value) and not is_row):
        yield path, value
    elif isinstance(value, Mapping):
        for key, member in value.items():
            yield from _leaves(member, f"{path}{path and '.'}{path_to(str(key))}", depth - 1)
    elif type(value) is list and value and isinstance(value[0], Mapping):
        yield from _leaves(value[0], f"{path}[0]", depth - 1)
    else:
        yield path or "@", value


def _shown(value: object) -> str:
    if is_chat(value):
        return "chat messages"
    if isinstance(value, Mapping):
        return "an object"
    return "null" if value is None else excerpt(value, _EXAMPLE_WIDTH)
