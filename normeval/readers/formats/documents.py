"""A file that is one value, such as a JSON document, and where the rows are in it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from operator import eq
from typing import Any, Self

from normeval.base.errors import InputError, counted, excerpt
from normeval.base.headers import fold
from normeval.base.input_files import InputFile
from normeval.readers.formats.advice import NotUnderstoodError, path_to
from normeval.readers.formats.json_text import RepeatedKeyError, decode_document, may_repeat_ids
from normeval.readers.formats.json_values import (
    JsonObject,
    dig,
    first_of,
    head_of,
    is_array,
    search,
)
from normeval.readers.formats.long_json import decode_long, plain
from normeval.readers.formats.names import IDS, QUESTIONS, answer_names, known_names, listing, named
from normeval.readers.formats.table import Rows, Table, chunks_of
from normeval.readers.options import ReadOptions

# Decoded whole, a document takes up to ten times its size.
_LONG_BYTES = 12 * 2**20
_MAX_DEPTH = 4
_MOST_LISTS_SHOWN = 20

ID_MAP = "id-to-answer map"
# The column that holds the values of such a map.
MAP_VALUE = "value"


@dataclass(frozen=True)
class ParsedDocument:
    label: str
    container: str
    # Where the file is large, its arrays may be `LongList`s and its objects any `Mapping`.
    # A zip file is an `Archive`, which only a tool can make sense of.
    value: Any
    # Whether it is the only line of a JSON Lines file.
    is_line: bool = False
    # Whether --rows chose `value`.
    is_selected: bool = False

    def table(self, rows: Rows, how: str = "", shape: str | None = None) -> Table:
        """These rows as a table. `how` tells the user where they were found."""
        container = self.container + how
        return Table(
            self.label, container, chunks_of(rows), shape=shape, is_selected=self.is_selected
        )

    def select(self, expression: str) -> Self | None:
        """The part that --rows names, by its key or with JMESPath."""
        found = self.value
        if isinstance(found, dict) and expression in found:
            found = found[expression]
        elif re.fullmatch(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", expression, re.ASCII):
            found = dig(found, *expression.split("."))
        elif is_array(found) or isinstance(found, Mapping):
            found = search(expression, plain(found))
        else:
            return None
        if found in (None, []):
            return None
        container = self.container + f", rows from {expression}"
        return replace(self, container=container, value=found, is_line=False, is_selected=True)


def read_json(file: InputFile, numeric: bool) -> object:
    if file.size > _LONG_BYTES and not (numeric or file.compressed):
        with file.text() as text:
            unique_keys = may_repeat_ids(text.read(200))
        # Decoding it whole then says what is wrong, and where.
        with suppress(ValueError, RecursionError, RepeatedKeyError), file.text() as text:
            return decode_long(text, unique_keys)
    return decode_document(file.whole_text(), file.label, numeric)


def document_table(document: ParsedDocument, options: ReadOptions) -> Table:
    """The rows of a document that no tool claims: a list, a map, or columns."""
    value = document.value
    if isinstance(value, Mapping) and value:
        return _object_table(document, options)
    rows = value if is_array(value) else []
    first = first_of(rows)
    is_bare_answer = value not in ({}, []) and not isinstance(first, dict | list)
    if document.is_line and is_bare_answer:
        return document.table(lambda: [value])
    if isinstance(first, list) and _is_header(first, options):
        raise InputError(
            f"{document.label}: the first row is a header. Skip it with --rows '[1:]'."
        )
    return document.table(lambda: rows)


def _is_header(cells: list[object], options: ReadOptions) -> bool:
    names = {fold(cell) for cell in cells if isinstance(cell, str)}
    return len(names & known_names(options)) > 1


def select_rows(table: Table, expression: str) -> Table:
    """--rows on a file of rows: applied to the list of them, or else to each."""
    records = list(table.records())
    rows = search(expression, records)
    if rows is None:
        rows = _search_each(expression, records, table.label)
    if not rows or not isinstance(rows, list):
        return table
    container = f"{table.container}, rows from {expression}"
    return replace(table.with_rows(lambda: rows), container=container, is_selected=True)


def _search_each(expression: str, records: list[object], label: str) -> list[object]:
    found = [search(expression, record) for record in records]
    if None in found and any(found):
        raise InputError(
            f"{label}, row {found.index(None) + 1}: --rows finds nothing here. "
            "To skip such rows, start the expression with [] or a filter."
        )
    return [row for part in found if part for row in (part if type(part) is list else [part])]


def map_table(document: ParsedDocument, members: JsonObject) -> Table:
    """Each member is a row, or an answer, under its id."""
    first = first_of(members.values())
    if not (_is_map(first) and all(isinstance(value, Mapping) for value in members.values())):
        return document.table(
            lambda: ({"id": id, MAP_VALUE: value} for id, value in members.items()), shape=ID_MAP
        )
    if named(first or (), IDS):
        return document.table(members.values)
    return document.table(lambda: ({"id": id, **record} for id, record in members.items()))


def _object_table(document: ParsedDocument, options: ReadOptions) -> Table:
    members, head = document.value, head_of(document.value)
    if is_array(head.get("columns")) and is_array(head.get("data")):
        return document.table(_rows_of_split(head, document.label))
    if _is_one_row(head, options, document.is_line):
        return document.table(lambda: [dict(members.items())])
    answers = named(head, answer_names(options))
    lists = [key for key, value in members.items() if _holds_rows(value)]
    if not set(answers) <= set(lists):
        rows = _rows_of_columns(members, answers[0], document.label, options)
        return document.table(rows, ", by column")
    deeper = _deeper_lists(head, options)
    if len(lists) == 1:
        [key] = lists
        # A lone list may be a side table, such as one of prompts.
        has_answers = named(dig(members, key, 0), known_names(options) - {*IDS, *QUESTIONS})
        if has_answers or len(deeper) < 2:
            return document.table(lambda: members[key], f", rows from {path_to(key)}")
    if found := {**deeper, **{path_to(key): members[key] for key in lists}}:
        raise _several_lists(document.label, found, is_all=len(lists) == len(members))
    return map_table(document, members)


def _several_lists(label: str, found: Mapping[str, Any], is_all: bool) -> NotUnderstoodError:
    """They may be parts of one run, splits or systems, and only the user knows which."""
    shown = [
        f"{path[:100]} ({counted(len(rows), 'row')} with {listing(dig(rows, 0), most=6)})"
        for path, rows in islice(found.items(), _MOST_LISTS_SHOWN)
    ]
    if len(found) > len(shown):
        shown.append("...")
    together = "'*[]'" if is_all else "'[PATH, PATH][]'"
    return NotUnderstoodError(
        f"{label}: the rows could be in several places. Choose with --rows PATH or, if they are "
        f"parts of one run, take all with --rows {together}. The lists are: {'; '.join(shown)}."
    )


def _deeper_lists(head: JsonObject, options: ReadOptions) -> dict[str, object]:
    """Lists of rows further down, by path, unless the objects there are rows themselves."""
    inner = [value for value in head.values() if type(value) is dict]
    if any(named(head_of(value), known_names(options)) for value in inner):
        return {}
    given = filter(None, (options.prediction, options.gold_field))
    if any(path.partition(".")[0].partition("[")[0] in value for path in given for value in inner):
        return {}
    return dict(_lists_under(head, ()))


def _lists_under(value: object, keys: tuple[str, ...]) -> Iterator[tuple[str, object]]:
    if _holds_rows(value):
        yield path_to(*keys), value
    elif type(value) is dict and len(keys) < _MAX_DEPTH:
        for key, member in islice(value.items(), 20):
            yield from _lists_under(member, (*keys, key))


def _is_map(value: object) -> bool:
    return isinstance(value, Mapping) and not ("text" in value or "aliases" in value)


def _holds_rows(value: object) -> bool:
    """A list of objects, but not of the {"text": ...} objects or messages that are answers."""
    if type(value) is str or type(first := dig(value, 0)) is not dict:
        return False
    return not first.keys() & {"text", "role"} or bool(named(first, (*IDS, *QUESTIONS)))


def _is_one_row(head: JsonObject, options: ReadOptions, is_line: bool) -> bool:
    answers = [head[key] for key in named(head, answer_names(options))]
    if not answers:
        return is_line and bool(named(head, known_names(options)) or options.prediction)
    if any(_holds_rows(value) for value in answers) and not is_line:
        return False
    own = [*answers, *(head[key] for key in named(head, (*IDS, *QUESTIONS)))]
    if is_line and not all(map(_is_map, own)):
        return True
    return any(not (is_array(value) or isinstance(value, Mapping)) for value in own)


def _rows_of_split(document: JsonObject, label: str) -> Rows:
    """pandas' orient="split"."""
    names = list(map(str, document["columns"]))
    if len(set(names)) < len(names):
        raise InputError(f"{label}: the columns {listing(names)} repeat a name. Rename one.")
    for number, cells in enumerate(document["data"], 1):
        if type(cells) is not list or len(cells) != len(names):
            raise InputError(f"{label}, row {number}: it must be a list of {len(names)} values.")
    return lambda: (dict(zip(names, cells, strict=True)) for cells in document["data"])


def _rows_of_columns(document: JsonObject, key: str, label: str, options: ReadOptions) -> Rows:
    """A list or a map for each column, as pandas and Hugging Face write them."""
    model, known = document[key], known_names(options)
    columns = {}
    for name, column in document.items():
        if (values := _aligned(column, model)) is not None:
            columns[name] = values
        elif fold(name) in known:
            raise InputError(
                f"{label}: {excerpt(key)} and {excerpt(name)} are not columns of the same "
                "rows. Give each a value for every row."
            )
    if not is_array(model) and not named(columns, IDS):
        # pandas' own index counts rows, and is no id.
        is_counter = len(columns) > 1 and all(map(eq, model, map(str, count())))
        columns = columns if is_counter else {"id": model, **columns}
    return lambda: (
        dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
    )


def _aligned(column: Any, model: Any) -> Iterable[object] | None:
    """A column's values in the order of `model`, if both have the same rows."""
    if is_array(model):
        return column if is_array(column) and len(column) == len(model) else None
    if not isinstance(column, Mapping) or len(column) != len(model):
        return None
    if all(map(eq, column, model)):
        return column.values()
    by_id = dict(column.items())
    return [by_id[id] for id in model] if all(id in by_id for id in model) else None
