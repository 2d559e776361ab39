"""Which fields of a table to read: those the user named, the layout's, or the usual names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from normeval.errors import InputError
from normeval.readers import names
from normeval.readers.documents import ID_MAP, MAP_VALUE
from normeval.readers.layouts import FLAT, Layout, Paths, find_layout
from normeval.readers.names import fold, listing, named, numbered
from normeval.readers.options import ReadOptions
from normeval.readers.paths import Column, Computed, Path, path_for
from normeval.readers.tables import Table

# Stands for the value of a path that fails. The fault is reported when its row is read.
_FAULT = object()
# Shells make the characters themselves hard to type.
_ESCAPES: dict[str | None, str] = {"\\t": "\t", "\\n": "\n"}


@dataclass
class Plan:
    """All that a worker needs to turn a chunk into a batch."""

    label: str
    has_cells: bool = False
    gold_separator: str | None = None
    layout: Layout = FLAT
    id: Path | None = None
    question: Path | None = None
    prediction: Path | None = None
    gold: Path | None = None
    fields: dict[str, Path] = field(default_factory=dict)
    # Whether --id-field found something in this table.
    has_given_id: bool = False
    # Of any row that the plan was made from.
    most_keys: int = 0


def make_plan(
    table: Table, options: ReadOptions, *, predictions: bool, golds: bool, gold_id: str = ""
) -> Plan:
    """A plan to read the `predictions`, the `golds` or both. `gold_id` is the gold file's id."""
    layout = find_layout(table.columns, table.sample[0])
    separator = _ESCAPES.get(options.gold_separator, options.gold_separator)
    plan = Plan(table.label, table.has_cells, separator, layout)
    plan.most_keys = max((len(row) for row in table.sample if type(row) is dict), default=0)
    if predictions:
        plan.prediction = _given(table, options.prediction_field, "--prediction-field")
        plan.prediction = plan.prediction or _first_found(table, layout.prediction)
    if golds:
        plan.gold = _given(table, options.gold_field, "--gold-field")
        plan.gold = plan.gold or _first_found(table, layout.gold)
    if predictions and layout.prediction and not plan.prediction and not layout.system:
        layout = plan.layout = FLAT  # Only the names were alike.
    if table.layout == ID_MAP or not table.columns:
        _take_whole_values(plan, table, predictions, golds)
    else:
        _take_usual_names(plan, table, options, predictions, golds)
    plan.id = found_path(table, options.id_field) if options.id_field else None
    plan.has_given_id = plan.id is not None
    ids = layout.id if golds else (*layout.gold_file_id, *layout.id)
    shared = [fold(gold_id)] if fold(gold_id) in names.IDS else []
    plan.id = plan.id or _first_found(table, ids) or _usual(table, (*shared, *names.IDS))
    plan.question = _first_found(table, layout.question) or _usual(table, names.QUESTIONS)
    plan.fields = {name: path for name in options.fields if (path := found_path(table, name))}
    return plan


def describe(table: Table, plan: Plan) -> str:
    roles = {"id": plan.id, "prediction": plan.prediction, "golds": plan.gold}
    fields = ", ".join(f"{role}: {path.name}" for role, path in roles.items() if path)
    layout = f"{table.layout or plan.layout.name} ({table.container}"
    is_plain = table.layout == ID_MAP or fields.endswith(_WHOLE.name)
    return f"{layout})" if is_plain else f"{layout}; {fields})"


def policy_of(table: Table, plan: Plan) -> str | None:
    """The shipped policy that reproduces the scorer of this file's benchmark."""
    if "filtered_resps" in table.columns and (task := re.search("nq_open|triviaqa", table.label)):
        return f"lm-eval-{task[0].replace('_', '-')}"
    return table.policy or plan.layout.policy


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


def _given(table: Table, given: str | None, option: str) -> Path | None:
    path = found_path(table, given) if given else None
    if given and not path:
        raise nothing_at(given, option, [table])
    return path


def _finds(path: Path, records: list[Any], nothing: tuple[Any, ...]) -> bool:
    for record in records:
        try:
            value = path.get(record)
        except InputError:
            value = _FAULT if type(record) is dict else None
        if value not in nothing:
            return True
    return False


def _first_found(table: Table, paths: Paths) -> Path | None:
    return next((path for path in paths if _finds(path, table.sample, (None,))), None)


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
    has_arrays = any(type(row) is list for row in table.sample)
    if predictions and has_arrays and not plan.prediction:
        raise InputError(
            f"{table.label}: the rows are arrays. Say where the texts are, as in "
            "--prediction-field '[1]' --gold-field '[2]'."
        )
    if predictions and golds and not (plan.prediction and plan.gold):
        raise InputError(
            f"{table.label} ({table.layout or 'a list'}) holds no golds. Name their file with "
            "--gold, or use --input-format, --rows, --prediction-field and --gold-field."
        )
    if predictions:
        plan.prediction = plan.prediction or value
    if golds:
        plan.gold = plan.gold or value


def _take_usual_names(
    plan: Plan, table: Table, options: ReadOptions, predictions: bool, golds: bool
) -> None:
    taken = {path.name for path in (plan.prediction, plan.gold) if path}
    free = [column for column in table.columns if column not in taken]
    answer = numbered(free, [names.ANSWER])
    found_golds = numbered(free, names.GOLDS)
    found_predictions = [
        name for name in numbered(free, names.PREDICTIONS) if _has_text(table, name)
    ]
    if predictions and not plan.prediction:
        # Beside `answers`, `answer` is as likely to be the first gold as a prediction.
        has_other_gold = plan.gold or (found_golds and not named(free, ["answers"]))
        if not found_predictions and (has_other_gold or not (golds or found_golds)):
            found_predictions, answer = answer, []
        plan.prediction = _only(table, found_predictions, "prediction", names.PREDICTIONS)
    if golds and not plan.gold:
        labels = [
            name for name in named(free, names.LABELS) if not _is_verdict(table, name, options)
        ]
        unused = (names.ANSWER,) if answer or not named(free, [names.ANSWER]) else ()
        plan.gold = _only(table, found_golds + answer or labels, "gold", (*names.GOLDS, *unused))


def _is_verdict(table: Table, name: str, options: ReadOptions) -> bool:
    values = {str(row.get(name)).lower() for row in table.sample if type(row) is dict}
    return name in options.fields or values <= {"true", "false", "1", "0", "none", ""}


def _has_text(table: Table, name: str) -> bool:
    return not any(type(row) is dict and type(row.get(name)) is dict for row in table.sample[:1])


def _only(table: Table, found: list[str], role: str, usual: tuple[str, ...]) -> Column:
    """The one column for a role. Rows may differ in its name, if none has two."""
    if not found:
        raise InputError(
            f"{table.label}: no column has a usual name for the {role}. Choose one with "
            f"--{role}-field, or check that the predictions come first and the golds after "
            f"--gold. {_columns_of(table)}"
        )
    if any(type(row) is dict and len(row.keys() & found) > 1 for row in table.sample):
        raise InputError(
            f"{table.label}: the columns {listing(found)} could each be the {role}. "
            f"Choose one with --{role}-field."
        )
    others = {fold(column) for column in table.columns} - set(map(fold, found))
    return Column(found[0], tuple(name for name in (fold(found[0]), *usual) if name not in others))
