"""Which fields of a table to read: those the user named, the layout's, or the usual names."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from string import ascii_lowercase

from normeval.base.errors import InputError
from normeval.base.headers import fold, is_unnamed
from normeval.readers.fields.batches import score_at
from normeval.readers.fields.paths import (
    DATASET,
    NUMBERED,
    OPTIONS,
    RUN_OF,
    Column,
    Computed,
    Expression,
    FieldPath,
    FieldPaths,
    Where,
    path_for,
    paths_at,
)
from normeval.readers.formats.advice import (
    MissingColumnError,
    NotUnderstoodError,
    describe_columns,
    first_values,
    path_to,
)
from normeval.readers.formats.documents import ID_MAP, MAP_VALUE
from normeval.readers.formats.json_values import is_chat
from normeval.readers.formats.names import IDS, OPTION_LISTS, QUESTIONS, may_use, named
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.usual_columns import (
    AnswerPaths,
    Wanted,
    usual_answers,
)
from normeval.readers.options import ReadOptions

# Stands for the value of a path that fails. The fault is reported when its row is read.
_FAULT = object()
# Shells make the characters themselves hard to type.
_ESCAPES: dict[str | None, str] = {"\\t": "\t", "\\n": "\n"}


def choose_fields(
    table: Table, tool: Tool, options: ReadOptions, wanted: Wanted, gold_id: str
) -> FieldPaths:
    """`gold_id` is the name of the gold file's id column, which this file may share."""
    stated = _stated_answers(table, tool, options, wanted)
    if table.shape == ID_MAP or not table.columns:
        prediction, gold = _whole_values(table, options, wanted, stated)
    else:
        prediction, gold = usual_answers(table, tool, options, wanted, stated)
    given_id = found_path(table, options.id_field) if options.id_field else None
    return FieldPaths(
        table.label,
        table.columns,
        table.has_cells,
        _ESCAPES.get(options.gold_separator, options.gold_separator),
        options.samples,
        id=given_id or _id(table, tool, wanted, gold_id),
        question=_first_found(table, tool.question) or _usual(table, QUESTIONS),
        prediction=prediction,
        gold=gold,
        system=_tools_path(table, tool.system),
        copy=_first_found(table, tool.copy),
        extra=found_paths(table, options.all_fields) | _grouping_paths(table, tool, options),
        scores={} if wanted == "golds" else _scores(table, tool),
        cut_off=None if wanted == "golds" else _first_found(table, tool.cut_off),
        row_warnings={} if wanted == "golds" else tool.row_warnings,
        has_given_id=given_id is not None,
        takes_whole_values=table.shape == ID_MAP or _WHOLE in (prediction, gold),
        most_keys=_most_keys(table),
    )


def found_paths(table: Table, given: Iterable[str]) -> dict[str, FieldPath]:
    paths = {
        name: _options(table) if name == OPTIONS else found_path(table, name) for name in given
    }
    return {name: path for name, path in paths.items() if path}


def _options(table: Table) -> FieldPath | None:
    """A list in one column, or a column for each letter."""
    for column in named(table.columns, OPTION_LISTS):
        return Column(column)
    for prefix in ("", "option", "choice"):
        by_letter = (named(table.columns, [prefix + letter]) for letter in ascii_lowercase)
        columns = [found[0] for found in takewhile(bool, by_letter)]
        if len(columns) > 1:
            return Expression(f"[{', '.join(map(path_to, columns))}]")
    return None


def _grouping_paths(table: Table, tool: Tool, options: ReadOptions) -> dict[str, FieldPath]:
    given = options.dataset_field
    paths = {
        DATASET: found_path(table, given) if given else _tools_path(table, tool.dataset),
        NUMBERED: _tools_path(table, tool.numbered),
        RUN_OF: _tools_path(table, tool.run_of),
    }
    return {name: path for name, path in paths.items() if path}


def _most_keys(table: Table) -> int:
    return max((len(row) for row in table.sample if type(row) is dict), default=0)


def _id(table: Table, tool: Tool, wanted: Wanted, gold_id: str) -> FieldPath | None:
    if wanted == "predictions" and (path := _first_found(table, tool.gold_file_id)):
        return path
    shared = [fold(gold_id)] if gold_id else []
    return _first_found(table, tool.id) or _usual(table, (*shared, *IDS))


def _stated_answers(table: Table, tool: Tool, options: ReadOptions, wanted: Wanted) -> AnswerPaths:
    prediction = gold = None
    if wanted != "golds":
        prediction = _stated(table, tool.prediction, options, "prediction", options.prediction)
    # Such a file has its predictions where its golds would be.
    lacks_golds = tool.is_one_sided and wanted == "both" and not options.prediction
    if wanted != "predictions" and (options.gold_field or not lacks_golds):
        gold = _stated(table, tool.gold, options, "gold", options.gold_field)
    return prediction, gold


def _stated(
    table: Table, where: Where, options: ReadOptions, role: str, given: str | None
) -> FieldPath | None:
    """Where the user, or else the tool, says that the prediction or the gold is."""
    if given:
        if not (path := found_path(table, given)):
            raise nothing_at(given, f"--{role}-field", [table])
        return path
    paths, found = paths_at(where), _tools_path(table, where)
    if found or not (options.layout and paths):
        return found
    # The user named the layout, so its field must be in some row.
    if not (found := found_path(table, paths[0].name)):
        raise nothing_at(paths[0].name, f"--layout {options.layout}", [table])
    return found


def _tools_path(table: Table, where: Where) -> FieldPath | None:
    """A function is right even if the first rows give it nothing, as when their requests failed."""
    paths = paths_at(where)
    is_function = len(paths) == 1 and isinstance(paths[0], Computed)
    return paths[0] if is_function else _first_found(table, where)


def _scores(table: Table, tool: Tool) -> dict[str, FieldPath]:
    found: dict[str, FieldPath] = {}
    for metric, where in tool.scores.items():
        for path in paths_at(where):
            if any(score_at(path, row) is not None for row in table.sample):
                found.setdefault(metric, path)
    return found


def tools_columns(table: Table, tool: Tool) -> Sequence[str]:
    """What the tool's functions may look at. A plain function could look at any column."""
    if tool.reads:
        return tool.reads
    wheres = (
        tool.id,
        tool.question,
        tool.prediction,
        tool.gold,
        tool.system,
        tool.cut_off,
        *tool.scores.values(),
    )
    return table.columns if _has_plain_function(wheres) else tool.marks


def _has_plain_function(where: object) -> bool:
    if type(where) is tuple:
        return any(map(_has_plain_function, where))
    return callable(where)


def needed_columns(table: Table, tool: Tool, paths: FieldPaths) -> list[str]:
    """The dotted paths to load, from a format that stores its columns apart."""
    needed = [*tools_columns(table, tool), *filter(is_unnamed, table.columns)]
    for path in paths.all:
        if isinstance(path, Expression) and not all(map(str.isidentifier, path.name.split("."))):
            needed += (column for column in table.columns if may_use(path.name, column))
        else:
            needed.append(path.name)
    return needed


def found_path(table: Table, given: str) -> FieldPath | None:
    """The path that a user gave, unless no row has it."""
    path = path_for(given, table.columns)
    if path.name in table.columns:
        return path
    if isinstance(path, Column) and (table.has_cells or not table.columns):
        return None
    found = (_finds(path, chunk.load(), (None, [], _FAULT)) for chunk in table.chunks())
    return path if any(found) else None


def nothing_at(given: str, option: str, tables: list[Table]) -> InputError:
    problem = f"No row has {given!r}{option and f', which {option} names'}."
    try:
        path_for(given, []).get(tables[0].sample[0] if tables[0].columns else {})
    except InputError as error:
        problem += f" {error}"
    missing = MissingColumnError(" ".join([problem, *map(describe_columns, tables)]))
    missing.column = given
    missing.first_values = {path: own for t in tables for path, own in first_values(t).items()}
    return missing


def _finds(path: FieldPath, records: list[object], nothing: tuple[object, ...]) -> bool:
    for record in records:
        try:
            value = path.get(record)
        except InputError:
            value = _FAULT if type(record) is dict else None
        if value not in nothing:
            return True
    return False


def _first_found(table: Table, where: Where) -> FieldPath | None:
    return next((path for path in paths_at(where) if _finds(path, table.sample, (None, ""))), None)


def _usual(table: Table, usual: Iterable[str]) -> FieldPath | None:
    for name in named(table.columns, usual):
        if _finds(Column(name), table.sample, (None, "")):
            return Column(name, (fold(name),))
    return None


def _itself(value: object) -> object:
    return value


_WHOLE = Computed("whole row", _itself)


def _whole_values(
    table: Table, options: ReadOptions, wanted: Wanted, stated: AnswerPaths
) -> AnswerPaths:
    """For the values of a map, the lines of a text, and the items of a list."""
    prediction, gold = stated
    # An array could be [id, answer] as well as the spans of one answer.
    has_arrays = any(type(row) is list and not is_chat(row) for row in table.sample)
    if wanted != "golds" and has_arrays and not (prediction or options.samples):
        raise InputError(
            f"{table.label}: the rows are arrays. Say where the texts are, as in "
            "--prediction-field '[1]' --gold-field '[2]'. If they are samples, use --samples. "
            + describe_columns(table)
        )
    value = Column(MAP_VALUE) if table.columns else _WHOLE
    if wanted == "predictions":
        return prediction or value, None
    if wanted == "golds":
        return None, gold or value
    if not (prediction and gold):
        raise NotUnderstoodError(
            f"{table.label} ({table.shape or 'a list'}) holds no golds. Name their file with "
            "--gold, or use --input-format, --rows, --prediction-field and --gold-field. "
            + describe_columns(table)
        )
    return prediction, gold
