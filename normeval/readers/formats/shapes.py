"""Where the rows are in a document that no tool claims: a list, a map, or columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, islice
from operator import eq
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold
from normeval.readers.fields.advice import NotUnderstoodError, path_to, promise
from normeval.readers.fields.names import IDS, QUESTIONS, answer_names, known_names, listing, named
from normeval.readers.fields.paths import search
from normeval.readers.formats.documents import (
    Document,
    dig,
    first_of,
    head_of,
    is_array,
    selected_by,
)
from normeval.readers.formats.table import Table, chunks_of
from normeval.readers.options import ReadOptions

ID_MAP = "id-to-answer map"
# The column that holds the values of such a map.
MAP_VALUE = "value"
_MAX_DEPTH = 4

# Called for each pass over the rows.
Rows = Callable[[], Iterable[Any]]


def document_table(document: Document, options: ReadOptions) -> Table:
    value, table = document.value, Table(document.label, document.container, chunks_of(list))
    if isinstance(value, Mapping) and value:
        table.chunks = chunks_of(_rows_of_object(value, table, options, document.is_line))
        return table
    rows = value if is_array(value) else []
    if document.is_line and value not in ({}, []) and not isinstance(first_of(rows), dict | list):
        rows = [value]
    first = first_of(rows) if isinstance(first_of(rows), list) else []
    if len({fold(cell) for cell in first if isinstance(cell, str)} & known_names(options)) > 1:
        raise InputError(f"{table.label}: the first row is a header. Skip it with --rows '[1:]'.")
    table.chunks = chunks_of(lambda: rows)
    return table


def select_rows(table: Table, expression: str) -> Table:
    """--rows on a file of rows: applied to the list of them, or else to each."""
    records = list(table.records())
    rows = search(expression, records)
    if rows is None:
        found = [search(expression, record) for record in records]
        if None in found and any(found):
            raise InputError(
                f"{table.label}, row {found.index(None) + 1}: --rows finds nothing here. "
                "To skip such rows, start the expression with [] or a filter."
            )
        rows = [row for part in found if part for row in (part if type(part) is list else [part])]
    if not rows or not isinstance(rows, list):
        return table
    return table.with_rows(lambda: rows, selected_by(expression))


def rows_of_map(document: Mapping[str, Any], table: Table) -> Rows:
    """Each member is a row, or an answer, under its id."""
    first = first_of(document.values())
    if _is_map(first) and all(isinstance(value, Mapping) for value in document.values()):
        if named(first, IDS):
            return document.values
        return lambda: ({"id": id, **record} for id, record in document.items())
    table.shape = ID_MAP
    return lambda: ({"id": id, MAP_VALUE: value} for id, value in document.items())


def _rows_of_object(
    document: Mapping[str, Any], table: Table, options: ReadOptions, is_line: bool
) -> Rows:
    head = head_of(document)
    if is_array(head.get("columns")) and is_array(head.get("data")):
        return _rows_of_split(head, table.label)
    if _is_one_row(head, options, is_line):
        return lambda: [dict(document.items())]
    answers = named(head, answer_names(options))
    lists = [key for key, value in document.items() if _holds_rows(value)]
    if answers and not set(answers) <= set(lists):
        return _rows_of_columns(document, answers[0], table, options)
    # A lone list may be a side table, such as one of prompts.
    if len(lists) == 1 and (
        named(dig(document, lists[0], 0), known_names(options) - {*IDS, *QUESTIONS})
        or len(_deeper_lists(head, options)) < 2
    ):
        table.container += selected_by(path_to(lists[0]))
        return lambda: document[lists[0]]
    if paths := list(dict.fromkeys([*_deeper_lists(head, options), *map(path_to, lists)])):
        raise NotUnderstoodError(
            f"{table.label}: the rows could be under {listing(paths)}. Choose with --rows.",
            [{"rows": path} for path in paths],
        )
    return rows_of_map(document, table)


def _deeper_lists(head: dict[str, Any], options: ReadOptions) -> list[str]:
    """Paths to lists of rows further down, unless the objects there are rows themselves."""
    inner = [value for value in head.values() if type(value) is dict]
    if any(named(head_of(value), known_names(options)) for value in inner):
        return []
    given = filter(None, (options.prediction_field, options.gold_field))
    if any(path.partition(".")[0].partition("[")[0] in value for path in given for value in inner):
        return []
    firsts = dict(islice(_lists_under(head, ()), 30))
    return sorted(firsts, key=lambda path: promise(firsts[path]), reverse=True)


def _lists_under(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if _holds_rows(value):
        yield path_to(*keys), first_of(value)
    elif type(value) is dict and len(keys) < _MAX_DEPTH:
        for key, member in islice(value.items(), 20):
            yield from _lists_under(member, (*keys, key))


def _is_map(value: Any) -> bool:
    return isinstance(value, Mapping) and not ("text" in value or "aliases" in value)


def _holds_rows(value: Any) -> bool:
    """A list of objects, but not of the {"text": ...} objects or messages that are answers."""
    if type(value) is str or type(first := dig(value, 0)) is not dict:
        return False
    return not first.keys() & {"text", "role"} or bool(named(first, (*IDS, *QUESTIONS)))


def _is_one_row(head: dict[str, Any], options: ReadOptions, is_line: bool) -> bool:
    answers = [head[key] for key in named(head, answer_names(options))]
    if not answers:
        return is_line and bool(named(head, known_names(options)) or options.prediction_field)
    if any(_holds_rows(value) for value in answers) and not is_line:
        return False
    own = [*answers, *(head[key] for key in named(head, (*IDS, *QUESTIONS)))]
    if is_line and not all(map(_is_map, own)):
        return True
    return any(not (is_array(value) or isinstance(value, Mapping)) for value in own)


def _rows_of_split(document: dict[str, Any], label: str) -> Rows:
    """pandas' orient="split"."""
    names = list(map(str, document["columns"]))
    if len(set(names)) < len(names):
        raise InputError(f"{label}: the columns {listing(names)} repeat a name. Rename one.")
    for number, cells in enumerate(document["data"], 1):
        if type(cells) is not list or len(cells) != len(names):
            raise InputError(f"{label}, row {number}: it must be a list of {len(names)} values.")
    return lambda: (dict(zip(names, cells, strict=True)) for cells in document["data"])


def _rows_of_columns(
    document: Mapping[str, Any], key: str, table: Table, options: ReadOptions
) -> Rows:
    """A list or a map for each column, as pandas and Hugging Face write them."""
    model, known = document[key], known_names(options)
    columns = {}
    for name, column in document.items():
        if (values := _aligned(column, model)) is not None:
            columns[name] = values
        elif fold(name) in known:
            raise InputError(
                f"{table.label}: {excerpt(key)} and {excerpt(name)} are not columns of the same "
                "rows. Give each a value for every row."
            )
    table.container += ", by column"
    if not is_array(model) and not named(columns, IDS):
        # pandas' own index counts rows, and is no id.
        is_counter = len(columns) > 1 and all(map(eq, model, map(str, count())))
        columns = columns if is_counter else {"id": model, **columns}
    return lambda: (
        dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
    )


def _aligned(column: Any, model: Any) -> Iterable[Any] | None:
    """A column's values in the order of `model`, if both have the same rows."""
    if is_array(model):
        return column if is_array(column) and len(column) == len(model) else None
    if not isinstance(column, Mapping) or len(column) != len(model):
        return None
    if all(map(eq, column, model)):
        return column.values()
    by_id = dict(column.items())
    return [by_id[id] for id in model] if all(id in by_id for id in model) else None
