"""The columns of the prediction and the gold, by their names, where nobody has stated them."""

import re
from functools import partial
from typing import Literal

from normeval.base.errors import InputError
from normeval.base.headers import fold
from normeval.readers.fields.paths import Column, Computed, FieldPath
from normeval.readers.fields.spelled_lists import listed_in, unspelled
from normeval.readers.formats.advice import NotUnderstoodError, describe_columns
from normeval.readers.formats.json_values import dig, is_chat
from normeval.readers.formats.names import (
    ANSWER,
    GOLDS,
    LABELS,
    PREDICTIONS,
    listing,
    named,
    numbered,
)
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.options import ReadOptions

# What a file is read for.
Wanted = Literal["predictions", "golds", "both"]
# The paths to the prediction and to the gold.
AnswerPaths = tuple[FieldPath | None, FieldPath | None]

_SCORE_NAME = re.compile(r"(?i)(?:^|_)(?:match|f1|accuracy|accepted|anls|precision|recall)$")


def usual_answers(
    table: Table, tool: Tool, options: ReadOptions, wanted: Wanted, stated: AnswerPaths
) -> AnswerPaths:
    prediction, gold = stated
    free = _free_columns(table, tool, stated)
    golds, answers = _gold_columns(table, free), numbered(free, [ANSWER])
    gold_names: tuple[str, ...] = (*GOLDS, ANSWER)
    if wanted != "golds" and not prediction:
        found = _prediction_columns(table, free)
        if not found and _is_answer_the_prediction(free, golds, gold, wanted):
            found, answers = answers, []
            gold_names = GOLDS if named(free, [ANSWER]) else gold_names
        prediction = _only(table, found, "prediction", PREDICTIONS)
    if wanted != "predictions" and not gold:
        found = [*golds, *answers] or _label_columns(table, free, options)
        if tool.is_one_sided and not found:
            raise InputError(
                f"{table.label} ({tool.title}) holds no golds. Name their file with --gold."
            )
        gold = _with_spelled_lists(table, _only(table, found, "gold", gold_names), prediction)
    return prediction, gold


def _with_spelled_lists(table: Table, gold: Column, prediction: FieldPath | None) -> FieldPath:
    """Lists that once passed through CSV stay texts in JSON and Parquet, and are read as cells are.

    Where the predictions are such texts too, the task is to write a list.
    """
    is_pattern = len(table.sample) > 1 and all(_spells_a_list(row, gold) for row in table.sample)
    if table.has_cells or not is_pattern:
        return gold
    if prediction and any(_spells_a_list(row, prediction) for row in table.sample):
        return gold
    return Computed(gold.name, partial(_unspelled_at, gold))


def _spells_a_list(row: object, path: FieldPath) -> bool:
    try:
        value = path.get(row)
        return type(value) is str and listed_in(value) is not None
    except InputError:
        return False  # It is reported when the row is read.


def _unspelled_at(gold: Column, row: object) -> object:
    return unspelled(gold.get(row))


def _free_columns(table: Table, tool: Tool, stated: AnswerPaths) -> list[str]:
    taken = {path.name for path in stated if path}
    _, gold = stated
    if isinstance(gold, Computed):
        taken.update(tool.marks)
    return [column for column in table.columns if column not in taken]


def _prediction_columns(table: Table, free: list[str]) -> list[str]:
    return [name for name in numbered(free, PREDICTIONS) if _has_text(table, name)]


def _gold_columns(table: Table, free: list[str]) -> list[str]:
    return [name for name in numbered(free, GOLDS) if not _has_scores(table, name)]


def _is_answer_the_prediction(
    free: list[str], golds: list[str], gold: FieldPath | None, wanted: Wanted
) -> bool:
    """`answer` is the prediction only if the golds are clearly elsewhere."""
    if gold:
        return True
    if golds:
        # Beside `answers`, `answer` is as likely to be the first gold as a prediction.
        return not named(free, ["answers"])
    return wanted == "predictions"


def _label_columns(table: Table, free: list[str], options: ReadOptions) -> list[str]:
    return [name for name in named(free, LABELS) if not _is_verdict(table, name, options)]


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


def _only(table: Table, found: list[str], role: str, usual: tuple[str, ...]) -> Column:
    """The one column for a role. Rows may differ in its name, if none has two."""
    if not found:
        other_file = (
            "name their file with --gold" if role == "gold" else "see if the files are swapped"
        )
        raise NotUnderstoodError(
            f"{table.label}: no column has a usual name for the {role}. Choose one with "
            f"--{role}-field, or {other_file}. {describe_columns(table)}"
        )
    if any(type(row) is dict and len(row.keys() & found) > 1 for row in table.sample):
        raise NotUnderstoodError(
            f"{table.label}: the columns {listing(found)} could each be the {role}. "
            f"Choose one with --{role}-field. {describe_columns(table)}"
        )
    others = {fold(column) for column in table.columns} - set(map(fold, found))
    return Column(found[0], tuple(name for name in (fold(found[0]), *usual) if name not in others))
