"""The fast path for large JSON Lines: plain rows are decoded and checked in one step.

It answers only where it can give what the plain path gives. That one reads every other block,
and so keeps the spelling of numbers and explains every fault.
"""

import json
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

import msgspec

from normeval.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.readers.containers.json_lines import LineBlock
from normeval.readers.fields.paths import Column
from normeval.readers.fields.plans import Plan
from normeval.tables.headers import fold


class _Shape(NamedTuple):
    """The keys that rows have, by what is wanted of them."""

    id: str | None
    prediction: str | None
    gold: str | None
    texts: tuple[str, ...]
    unread: tuple[str, ...]


_Golds = Annotated[list[str], msgspec.Meta(max_length=MAX_GOLDS)]


class _Answers(msgspec.Struct, gc=False):
    """Hugging Face's record."""

    text: _Golds


def typed_columns(plan: Plan, block: LineBlock) -> dict[str, list[Any]] | None:
    """The values under each key that is read, as texts, nulls and lists of texts."""
    if block.numeric or not (shape := _shape(plan)):
        return None
    data = block.data
    lines = data.split(b"\n")
    if len(data) > MAX_ANSWER_CHARACTERS and max(map(len, lines)) > MAX_ANSWER_CHARACTERS:
        return None
    decode, keys = _decoder(shape)
    try:
        if not data.isascii():
            data.decode()  # msgspec does not look into the strings that it skips.
        rows = list(map(decode, lines))
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    scored = filter(None, (shape.prediction, shape.gold))
    if any(data.count(json.dumps(key).encode()) > len(rows) for key in scored):
        return None  # A row may have the key twice.
    columns = {key: list(map(attrgetter(f"f{n}"), rows)) for n, key in enumerate(keys)}
    if shape.id and int in set(map(type, columns[shape.id])):
        if 0 in columns[shape.id] and b"-0" in data:
            return None
        columns[shape.id] = list(map(str, columns[shape.id]))
    if shape.gold and _Answers in set(map(type, columns[shape.gold])):
        columns[shape.gold] = [getattr(gold, "text", gold) for gold in columns[shape.gold]]
    return columns


def _shape(plan: Plan) -> _Shape | None:
    columns = [path for path in plan.paths if isinstance(path, Column)]
    read = [column.name for column in columns]
    if plan.doubts or plan.scores or len(set(read)) < len(plan.paths):
        return None
    # A row with another name for a field is the plain path's to take or refuse.
    synonyms = {name for column in columns for name in column.synonyms}
    unread = [key for key in plan.columns if key not in read and fold(key) not in synonyms]
    if any(json.dumps(key, ensure_ascii=False) != f'"{key}"' for key in (*read, *unread)):
        return None  # msgspec takes no key that needs an escape.
    id, prediction, gold = (path and path.name for path in (plan.id, plan.prediction, plan.gold))
    texts = tuple(key for key in read if key not in (id, prediction, gold))
    return _Shape(id, prediction, gold, texts, tuple(unread))


@lru_cache(16)
def _decoder(shape: _Shape) -> tuple[Any, list[str]]:
    kinds = {
        shape.id: str | int,
        **dict.fromkeys((*shape.texts, shape.prediction), str | None),
        shape.gold: _Golds | str | _Answers,
    }
    read = [key for key in kinds if key is not None]
    fields: list[Any] = [(f"f{n}", kinds[key]) for n, key in enumerate(read)]
    fields += [(f"f{len(read) + n}", msgspec.Raw, None) for n in range(len(shape.unread))]
    names = {f"f{n}": key for n, key in enumerate([*read, *shape.unread])}
    row = msgspec.defstruct("Row", fields, rename=names, forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(row).decode, read
