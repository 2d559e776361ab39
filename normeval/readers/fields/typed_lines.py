"""The fast path for large JSON Lines: plain rows are decoded and checked in one step.

It answers only where it can give what the plain path gives. That one reads every other block,
and so keeps the spelling of numbers and explains every fault.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any

import msgspec

from normeval.base.headers import fold
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.readers.fields import hints
from normeval.readers.fields.columns import Columns
from normeval.readers.fields.paths import Column
from normeval.readers.fields.plans import Plan
from normeval.readers.formats.json_lines import LineBlock

_Golds = Annotated[list[str], msgspec.Meta(max_length=MAX_GOLDS)]


class _Answers(msgspec.Struct, gc=False):
    """Hugging Face's record."""

    text: _Golds


_KINDS = {"id": str | int, "gold": _Golds | str | _Answers}


def typed_columns(plan: Plan, block: LineBlock) -> Columns | None:
    rows = _rows(plan, block)
    if not rows:
        return None
    columns = Columns(range(block.start + 1, block.start + len(rows) + 1))
    if plan.id:
        if not (ids := _ids([row.id for row in rows], block.data)):
            return None
        columns.ids = ids
    if plan.prediction:
        columns.predictions = [row.prediction for row in rows]
        if not all(columns.predictions):
            columns.counts[hints.MISSING] = columns.predictions.count(None)
    if plan.gold:
        _set_golds(columns, [row.gold for row in rows])
    if plan.question:
        columns.questions = [row.question for row in rows]
    for number, name in enumerate(plan.fields):
        columns.fields[name] = list(map(attrgetter(f"field{number}"), rows))
    if plan.prediction and plan.gold and re.search(rb'\.0"', block.data):
        near = hints.count_point_zero(columns.predictions, columns.answers)
        columns.counts[hints.POINT_ZERO] = near
    return columns


def _rows(plan: Plan, block: LineBlock) -> list[Any] | None:
    if block.numeric or not (keys := _keys(plan)):
        return None
    data = block.data
    lines = data.split(b"\n")
    if len(data) > MAX_ANSWER_CHARACTERS and max(map(len, lines)) > MAX_ANSWER_CHARACTERS:
        return None
    try:
        if not data.isascii():
            data.decode()  # msgspec does not look into the strings that it skips.
        rows = list(map(_decoder(tuple(keys.items())), lines))
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    scored = (json.dumps(path.name).encode() for path in (plan.prediction, plan.gold) if path)
    may_have_a_key_twice = any(data.count(key) > len(rows) for key in scored)
    return None if may_have_a_key_twice else rows


def _keys(plan: Plan) -> dict[str, str] | None:
    """Every key that a row may have, by the name that its value gets."""
    roles = {"id": plan.id, "prediction": plan.prediction, "gold": plan.gold}
    roles |= {"question": plan.question}
    roles |= {f"field{number}": path for number, path in enumerate(plan.fields.values())}
    columns = {role: path for role, path in roles.items() if isinstance(path, Column)}
    keys = {role: column.name for role, column in columns.items()}
    if (
        plan.doubts
        or plan.samples
        or plan.gold_separator
        or len({*keys.values()}) < len(plan.paths)
    ):
        return None
    # A row with another name for a field is the plain path's to take or refuse.
    synonyms = {name for column in columns.values() for name in column.synonyms}
    unread = [key for key in plan.columns if key not in keys.values() and fold(key) not in synonyms]
    keys |= {f"unread{number}": key for number, key in enumerate(unread)}
    # msgspec takes no key that needs an escape.
    is_plain = all(json.dumps(key, ensure_ascii=False) == f'"{key}"' for key in keys.values())
    return keys if is_plain else None


@lru_cache(16)
def _decoder(keys: tuple[tuple[str, str], ...]) -> Callable[[bytes], Any]:
    fields: list[Any] = [
        (name, msgspec.Raw, None)
        if name.startswith("unread")
        else (name, _KINDS.get(name, str | None))
        for name, _ in keys
    ]
    row = msgspec.defstruct("Row", fields, rename=dict(keys), forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(row).decode


def _ids(values: list[Any], data: bytes) -> list[str] | None:
    try:
        ids = list(map(str.strip, values))
    except TypeError:
        if 0 in values and b"-0" in data:  # The one whole number that has another spelling.
            return None
        ids = [str(value).strip() for value in values]
    return ids if all(ids) else None


def _set_golds(columns: Columns, values: list[Any]) -> None:
    if set(map(type, values)) == {list}:
        columns.answers, columns.counts[hints.ROWS] = values, len(values)
        return
    columns.answers = [[v] if type(v) is str else getattr(v, "text", v) for v in values]
    columns.counts.update(hints.list_hints(values))
