"""Where the rows of a JSON document are."""

from dataclasses import replace
from itertools import islice
from typing import Any

from normeval.errors import InputError, excerpt
from normeval.readers.benchmarks import find_benchmark, unnest
from normeval.readers.names import IDS, QUESTIONS, answer_names, fold, known_names, listing, named
from normeval.readers.options import ReadOptions
from normeval.readers.paths import search
from normeval.readers.tables import Table, chunks_of

ID_MAP = "id-to-answer map"
# The column that holds the values of such a map.
MAP_VALUE = "value"


def document_table(
    document: Any, label: str, container: str, options: ReadOptions, is_line: bool = False
) -> Table:
    """`is_line` says that the document is the only line of a JSON Lines file."""
    if options.selection and (found := search(options.selection, document)) not in (None, []):
        document, is_line = found, False
        container += selected_by(options.selection)
    table = Table(label, container, chunks_of([]))
    if isinstance(document, dict) and document:
        rows = _rows_of_object(document, table, options, is_line)
    elif isinstance(document, list | dict):
        rows = list(document)
        if is_line and rows and not isinstance(rows[0], dict | list):
            rows = [rows]
    else:
        rows = [document] if is_line else []
    first = rows[0] if rows and isinstance(rows[0], list) else []
    if len({fold(cell) for cell in first if isinstance(cell, str)} & known_names(options)) > 1:
        raise InputError(f"{label}: the first row is a header. Skip it with --rows '[1:]'.")
    table.chunks = chunks_of(rows)
    return table


def select_rows(table: Table, expression: str) -> Table:
    """--rows on a file of rows: applied to the list of them, or else to each."""
    records = table.records()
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
    return replace(
        table, chunks=chunks_of(rows), container=table.container + selected_by(expression)
    )


def selected_by(expression: str) -> str:
    return f", rows from {expression}"


def _rows_of_object(
    document: dict[str, Any], table: Table, options: ReadOptions, is_line: bool
) -> list[Any]:
    if benchmark := find_benchmark(document, table.label):
        table.layout, table.policy = benchmark.name, benchmark.policy
        return unnest(benchmark, document, table.label)
    if "eval" in document and "status" in document:
        if document["status"] != "success":
            table.warnings.append(f"{table.label}: the run did not finish, so samples may be lost.")
        return _as_list(document.get("samples"))
    if document.keys() <= {"answer", "sp"} and _is_map(document.get("answer")):
        table.policy = "hotpotqa" if "sp" in document else None
        return _rows_of_map(document["answer"], table)
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _rows_of_split(document, table.label)
    if _is_one_row(document, options, is_line):
        return [document]
    # Only the first keys are looked at: a map may have millions.
    answers = named(list(document)[:100], answer_names(options))
    lists = [key for key, value in document.items() if _holds_rows(value)]
    if answers and not set(answers) <= set(lists):
        return _rows_of_columns(document, answers[0], table, options)
    if len(lists) == 1:
        table.container += selected_by(lists[0])
        return _as_list(document[lists[0]])
    if lists := lists or _deeper_lists(document, options):
        raise InputError(
            f"{table.label}: the rows could be under {listing(lists)}. Choose with --rows."
        )
    return _rows_of_map(document, table)


def _deeper_lists(document: dict[str, Any], options: ReadOptions) -> list[str]:
    """Paths to lists of rows one level down, unless the objects there are rows themselves."""
    inner = {key: value for key, value in islice(document.items(), 20) if type(value) is dict}
    has_paths = options.prediction_field or options.gold_field
    if has_paths or any(named(value, known_names(options)) for value in inner.values()):
        return []
    return [
        f"{key}.{name}" for key in inner for name in inner[key] if _holds_rows(inner[key][name])
    ]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_map(value: Any) -> bool:
    return isinstance(value, dict) and not value.keys() & {"text", "aliases"}


def _holds_rows(value: Any) -> bool:
    """A list of objects, but not of the {"text": ...} objects that are answers."""
    if not (type(value) is list and value and type(value[0]) is dict):
        return False
    return "text" not in value[0] or bool(named(value[0], (*IDS, *QUESTIONS)))


def _is_one_row(document: dict[str, Any], options: ReadOptions, is_line: bool) -> bool:
    keys = list(document)[:100]
    if {"doc_id", "custom_id"} & document.keys():
        return True
    answers = [document[key] for key in named(keys, answer_names(options))]
    if not answers:
        return is_line and bool(named(keys, known_names(options)) or options.prediction_field)
    if any(_holds_rows(value) for value in answers) and not is_line:
        return False
    own = [*answers, *(document[key] for key in named(keys, (*IDS, *QUESTIONS)))]
    if is_line and not all(map(_is_map, own)):
        return True
    return any(not isinstance(value, list | dict) for value in own)


def _rows_of_split(document: dict[str, Any], label: str) -> list[Any]:
    """pandas' orient="split"."""
    names = list(map(str, document["columns"]))
    if len(set(names)) < len(names):
        raise InputError(f"{label}: the columns {listing(names)} repeat a name. Rename one.")
    for number, cells in enumerate(document["data"], 1):
        if len(_as_list(cells)) != len(names):
            raise InputError(f"{label}, row {number}: it must be a list of {len(names)} values.")
    return [dict(zip(names, cells, strict=True)) for cells in document["data"]]


def _rows_of_columns(
    document: dict[str, Any], key: str, table: Table, options: ReadOptions
) -> list[Any]:
    """A list or a map for each column, as pandas and Hugging Face write them."""
    model, known = document[key], known_names(options)
    columns = {}
    for name, column in document.items():
        if type(column) is type(model) and _index(column) == _index(model):
            columns[name] = column
        elif fold(name) in known:
            raise InputError(
                f"{table.label}: {excerpt(key)} and {excerpt(name)} are not columns of the same "
                "rows. Give each a value for every row."
            )
    table.container += ", by column"
    index = _index(model)
    rows = [{name: column[row] for name, column in columns.items()} for row in index]
    # pandas' own index counts rows, and is no id.
    is_counter = len(columns) > 1 and list(index) == list(map(str, range(len(rows))))
    if type(model) is list or is_counter or named(columns, IDS):
        return rows
    return [{"id": id, **row} for id, row in zip(index, rows, strict=True)]


def _index(column: Any) -> Any:
    return column.keys() if type(column) is dict else range(len(column))


def _rows_of_map(document: dict[str, Any], table: Table) -> list[Any]:
    first: Any = next(iter(document.values()), None)
    if _is_map(first) and all(type(value) is dict for value in document.values()):
        if named(first, IDS):
            return list(document.values())
        return [{"id": id, **record} for id, record in document.items()]
    table.layout = ID_MAP
    if _as_list(first) and type(first[0]) is dict and "probability" in first[0]:
        table.warnings.append(
            f"{table.label}: the first of each n-best list was scored. The final predictions, "
            "which apply the no-answer threshold, are in predictions.json."
        )
        document = {id: search("[0].text", best) for id, best in document.items()}
    return [{"id": id, MAP_VALUE: value} for id, value in document.items()]
