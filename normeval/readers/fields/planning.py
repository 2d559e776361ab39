"""Which fields of a table to read: those the user named, the layout's, or the usual names."""

import re
from collections.abc import Iterable
from typing import Any

from normeval.base.errors import InputError
from normeval.base.headers import fold, is_unnamed
from normeval.readers.fields import names
from normeval.readers.fields.advice import NotUnderstoodError, likely_paths
from normeval.readers.fields.columns import score_at
from normeval.readers.fields.messages import is_chat
from normeval.readers.fields.names import listing, may_use, named, numbered
from normeval.readers.fields.paths import (
    Column,
    Computed,
    Expression,
    Path,
    Where,
    path_for,
    paths_at,
)
from normeval.readers.fields.plans import Plan
from normeval.readers.formats.documents import dig
from normeval.readers.formats.shapes import ID_MAP, MAP_VALUE
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.options import ReadOptions

# Stands for the value of a path that fails. The fault is reported when its row is read.
_FAULT = object()
_SCORE_NAME = re.compile(r"(?i)(?:^|_)(?:match|f1|accuracy|accepted|anls|precision|recall)$")
# Shells make the characters themselves hard to type.
_ESCAPES: dict[str | None, str] = {"\\t": "\t", "\\n": "\n"}


def make_plan(
    table: Table, tool: Tool, options: ReadOptions, predictions: bool, golds: bool, gold_id: str
) -> Plan:
    """A plan to read the `predictions`, the `golds` or both. `gold_id` is the gold file's id."""
    separator = _ESCAPES.get(options.gold_separator, options.gold_separator)
    plan = Plan(table.label, table.columns, table.has_cells, separator, options.samples)
    plan.most_keys = max((len(row) for row in table.sample if type(row) is dict), default=0)
    if predictions:
        plan.prediction = _answer(table, tool, options, "prediction", options.prediction_field)
        plan.doubts, plan.scores = tool.doubts, _scores(table, tool)
    # Such a file has its predictions where its golds would be.
    lacks_golds = tool.is_one_sided and predictions and not options.prediction_field
    if golds and (options.gold_field or not lacks_golds):
        plan.gold = _answer(table, tool, options, "gold", options.gold_field)
    if table.shape == ID_MAP or not table.columns:
        _take_whole_values(plan, table, predictions, golds)
    else:
        _take_usual_names(plan, table, tool, options, predictions, golds)
    plan.id = found_path(table, options.id_field) if options.id_field else None
    plan.has_given_id = plan.id is not None
    plan.id = plan.id or (None if golds else _first_found(table, tool.gold_file_id))
    shared = [fold(gold_id)] if gold_id else []
    plan.id = plan.id or _first_found(table, tool.id) or _usual(table, (*shared, *names.IDS))
    plan.question = _first_found(table, tool.question) or _usual(table, names.QUESTIONS)
    plan.system, plan.copy = _tools_path(table, tool.system), _first_found(table, tool.copy)
    plan.fields = {name: path for name in options.fields if (path := found_path(table, name))}
    if table.narrow:
        table.narrow(_needed(table, tool, plan), False)
    return plan


def _answer(
    table: Table, tool: Tool, options: ReadOptions, role: str, given: str | None
) -> Path | None:
    """Where the user, or else the tool, says that the prediction or the gold is."""
    if given and given not in tool.corrections:
        if not (path := found_path(table, given)):
            raise nothing_at(given, f"--{role}-field", [table])
        return path
    where = tool.corrections[given] if given else getattr(tool, role)
    paths, found = paths_at(where), _tools_path(table, where)
    if options.layout and paths and not (found := found or found_path(table, paths[0].name)):
        raise nothing_at(paths[0].name, f"--layout {options.layout}", [table])
    return found


def _tools_path(table: Table, where: Where) -> Path | None:
    """A function is right even if the first rows give it nothing, as when their requests failed."""
    paths = paths_at(where)
    is_function = len(paths) == 1 and isinstance(paths[0], Computed)
    return paths[0] if is_function else _first_found(table, where)


def _scores(table: Table, tool: Tool) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for metric, where in tool.scores.items():
        for path in paths_at(where):
            if any(score_at(path, row) is not None for row in table.sample):
                found.setdefault(metric, path)
    return found


def _needed(table: Table, tool: Tool, plan: Plan) -> list[str]:
    needed = [*(tool.reads or tool.marks), *filter(is_unnamed, table.columns)]
    for path in plan.paths:
        if isinstance(path, Expression) and not all(map(str.isidentifier, path.name.split("."))):
            needed += (column for column in table.columns if may_use(path.name, column))
        else:
            needed.append(path.name)
    return needed


def found_path(table: Table, given: str) -> Path | None:
    """The path that a user gave, unless no row has it."""
    path = path_for(given, table.columns)
    if path.name in table.columns:
        return path
    if isinstance(path, Column) and (table.has_cells or not table.columns):
        return None
    found = (_finds(path, chunk.load(), (None, [], _FAULT)) for chunk in table.chunks())
    return path if any(found) else None


def nothing_at(given: str, option: str, tables: list[Table]) -> InputError:
    columns = " ".join(map(_columns_of, tables))
    try:
        path_for(given, []).get(tables[0].sample[0] if tables[0].columns else {})
    except InputError as error:
        columns += f" {error}"
    return InputError(f"No row has {given!r}{option and f', which {option} names'}. {columns}")


def _columns_of(table: Table) -> str:
    if table.columns:
        return f"The columns of {table.label} are {listing(filter(None, table.columns))}."
    return f"The rows of {table.label} have no names; the first item of an array is [0]."


def _finds(path: Path, records: list[Any], nothing: tuple[Any, ...]) -> bool:
    for record in records:
        try:
            value = path.get(record)
        except InputError:
            value = _FAULT if type(record) is dict else None
        if value not in nothing:
            return True
    return False


def _first_found(table: Table, where: Where) -> Path | None:
    return next((path for path in paths_at(where) if _finds(path, table.sample, (None, ""))), None)


def _usual(table: Table, usual: Iterable[str]) -> Path | None:
    for name in named(table.columns, usual):
        if _finds(Column(name), table.sample, (None, "")):
            return Column(name, (fold(name),))
    return None


def _itself(value: Any) -> Any:
    return value


_WHOLE = Computed("whole row", _itself)


def _take_whole_values(plan: Plan, table: Table, predictions: bool, golds: bool) -> None:
    """For the values of a map, the lines of a text, and the items of a list."""
    value = Column(MAP_VALUE) if table.columns else _WHOLE
    # An array could be [id, answer] as well as the spans of one answer.
    has_arrays = any(type(row) is list and not is_chat(row) for row in table.sample)
    if predictions and has_arrays and not (plan.prediction or plan.samples):
        raise InputError(
            f"{table.label}: the rows are arrays. Say where the texts are, as in "
            "--prediction-field '[1]' --gold-field '[2]'. If they are samples, use --samples."
        )
    if predictions and golds and not (plan.prediction and plan.gold):
        raise NotUnderstoodError(
            f"{table.label} ({table.shape or 'a list'}) holds no golds. Name their file with "
            "--gold, or use --input-format, --rows, --prediction-field and --gold-field."
        )
    if predictions:
        plan.prediction = plan.prediction or value
    if golds:
        plan.gold = plan.gold or value
    plan.takes_whole_values = table.shape == ID_MAP or value in (plan.prediction, plan.gold)


def _take_usual_names(
    plan: Plan, table: Table, tool: Tool, options: ReadOptions, predictions: bool, golds: bool
) -> None:
    taken = {path.name for path in (plan.prediction, plan.gold) if path}
    if isinstance(plan.gold, Computed):
        taken.update(tool.marks)
    free = [column for column in table.columns if column not in taken]
    answer = numbered(free, [names.ANSWER])
    found_golds = [name for name in numbered(free, names.GOLDS) if not _has_scores(table, name)]
    found_predictions = [
        name for name in numbered(free, names.PREDICTIONS) if _has_text(table, name)
    ]
    if predictions and not plan.prediction:
        # Beside `answers`, `answer` is as likely to be the first gold as a prediction.
        has_other_gold = plan.gold or (found_golds and not named(free, ["answers"]))
        if not found_predictions and (has_other_gold or not (golds or found_golds)):
            found_predictions, answer = answer, []
        plan.prediction = _only(table, plan, found_predictions, "prediction", names.PREDICTIONS)
    if golds and not plan.gold:
        labels = [
            name for name in named(free, names.LABELS) if not _is_verdict(table, name, options)
        ]
        if tool.is_one_sided and not (found_golds or answer or labels):
            raise InputError(
                f"{table.label} ({tool.title}) holds no golds. Name their file with --gold."
            )
        unused = (names.ANSWER,) if answer or not named(free, [names.ANSWER]) else ()
        plan.gold = _only(
            table, plan, found_golds + answer or labels, "gold", (*names.GOLDS, *unused)
        )


def _is_verdict(table: Table, name: str, options: ReadOptions) -> bool:
    values = {str(row.get(name)).lower() for row in table.sample if type(row) is dict}
    return name in options.fields or values <= {"true", "false", "1", "0", "none", ""}


def _has_scores(table: Table, name: str) -> bool:
    """Whether a column maps metrics to their values, as `expected` may."""
    value = dig(table.sample[0], name)
    return type(value) is dict and any(map(_SCORE_NAME.search, value))


def _has_text(table: Table, name: str) -> bool:
    value = dig(table.sample[0], name)
    return is_chat(value) or type(dig(value, 0) or value) is not dict


def _only(table: Table, plan: Plan, found: list[str], role: str, usual: tuple[str, ...]) -> Column:
    """The one column for a role. Rows may differ in its name, if none has two."""
    if not found:
        taken = [path.name for path in (plan.prediction, plan.gold) if path]
        # A first row of data may have passed for the header, so its names must show a sign.
        likely = [p for p in likely_paths(table.sample, role, table.has_cells) if p not in taken]
        nested = [path for path in likely if path.strip('"') not in table.columns]
        raise NotUnderstoodError(
            f"{table.label}: no column has a usual name for the {role}. Choose one with "
            f"--{role}-field, or check that the predictions come first and the golds after "
            f"--gold. {_columns_of(table)}"
            + (f" Likely paths inside them are {listing(nested[:5])}." if nested else ""),
            [{f"{role}_field": path} for path in likely],
        )
    if any(type(row) is dict and len(row.keys() & found) > 1 for row in table.sample):
        raise NotUnderstoodError(
            f"{table.label}: the columns {listing(found)} could each be the {role}. "
            f"Choose one with --{role}-field."
        )
    others = {fold(column) for column in table.columns} - set(map(fold, found))
    return Column(found[0], tuple(name for name in (fold(found[0]), *usual) if name not in others))
