"""The columns of the prediction and the gold, by their names, where nobody has stated them."""

import re
from typing import Literal

from normeval.base.errors import InputError
from normeval.base.headers import fold
from normeval.readers.fields.paths import Column, Computed, FieldPath
from normeval.readers.formats.advice import NotUnderstoodError, likely_paths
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
        prediction = _only(table, gold, found, "prediction", PREDICTIONS)
    if wanted != "predictions" and not gold:
        found = [*golds, *answers] or _label_columns(table, free, options)
        if tool.is_one_sided and not found:
            raise InputError(
                f"{table.label} ({tool.title}) holds no golds. Name their file with --gold."
            )
        gold = _only(table, prediction, found, "gold", gold_names)
    return prediction, gold


def describe_columns(table: Table) -> str:
    if table.columns:
        return f"The columns of {table.label} are {listing(filter(None, table.columns))}."
    return f"The rows of {table.label} have no names; the first item of an array is [0]."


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


def _only(
    table: Table, taken: FieldPath | None, found: list[str], role: str, usual: tuple[str, ...]
) -> Column:
    """The one column for a role. Rows may differ in its name, if none has two."""
    if not found:
        raise _no_column(table, taken, role)
    if any(type(row) is dict and len(row.keys() & found) > 1 for row in table.sample):
        raise NotUnderstoodError(
            f"{table.label}: the columns {listing(found)} could each be the {role}. "
            f"Choose one with --{role}-field."
        )
    others = {fold(column) for column in table.columns} - set(map(fold, found))
    return Column(found[0], tuple(name for name in (fold(found[0]), *usual) if name not in others))


def _no_column(table: Table, taken: FieldPath | None, role: str) -> NotUnderstoodError:
    # A first row of data may have passed for the header, so its names must show a sign.
    likely = likely_paths(table.sample, role, table.has_cells)
    likely = [path for path in likely if not (taken and path == taken.name)]
    nested = [path for path in likely if path.strip('"') not in table.columns]
    return NotUnderstoodError(
        f"{table.label}: no column has a usual name for the {role}. Choose one with "
        f"--{role}-field, or check that the predictions come first and the golds after "
        f"--gold. {describe_columns(table)}"
        + (f" Likely paths inside them are {listing(nested[:5])}." if nested else ""),
        [{f"{role}_field": path} for path in likely],
    )
