"""The fast path for large JSON Lines: plain rows are decoded and checked in one step.

It answers only where it can give what the plain path gives. That one reads every other block,
and so keeps the spelling of numbers and explains every fault.
"""

import json
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from normeval.base.headers import fold
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.readers.fields.logged import is_cut_off, read_score
from normeval.readers.fields.notices import (
    MISSING,
    POINT_ZERO,
    ROWS,
    Notices,
    count_list_signs,
    count_point_zero,
)
from normeval.readers.fields.paths import Column, Converted, FieldPath, FieldPaths
from normeval.readers.formats.json_lines import LineBlock
from normeval.readers.formats.json_text import decoder
from normeval.scoring.batch import Batch

T = TypeVar("T")


def read_typed_lines(paths: FieldPaths, block: LineBlock) -> tuple[Batch, Notices] | None:
    rows = _rows(paths, block)
    if not rows:
        return None
    numbers = range(block.start + 1, block.start + len(rows) + 1)
    ids = _ids([row.id for row in rows], block.data) if paths.id else numbers
    if not ids:
        return None
    notices = Notices()
    predictions = [row.prediction for row in rows] if paths.prediction else []
    if not all(predictions):
        notices.counts[MISSING] = predictions.count(None)
    answers = _golds([row.gold for row in rows], notices) if paths.gold else []
    questions = [row.question for row in rows] if paths.question else None
    extra = {name: list(map(attrgetter(f"field{n}"), rows)) for n, name in enumerate(paths.extra)}
    if predictions and answers and re.search(rb'\.0"', block.data):
        notices.counts[POINT_ZERO] = count_point_zero(predictions, answers)
    batch = Batch(ids, predictions, answers, questions, extra)
    for number, (metric, path) in enumerate(paths.scores.items()):
        batch.tool_scores[metric] = _logged(rows, f"logged{number}", path, read_score)
    if paths.cut_off:
        batch.cut_off = _logged(rows, f"logged{len(paths.scores)}", paths.cut_off, is_cut_off)
    return batch, notices


def _logged(rows: list[Any], role: str, path: FieldPath, read: Callable[[object], T]) -> list[T]:
    """Such a column has few distinct values, and each goes the plain way once."""
    texts = list(map(bytes, map(attrgetter(role), rows)))
    values = {text: decoder().decode(text.decode()) for text in set(texts)}
    results = {text: read(path.get({path.name: value})) for text, value in values.items()}
    return list(map(results.__getitem__, texts))


def _rows(paths: FieldPaths, block: LineBlock) -> list[Any] | None:
    if block.numeric or not block.is_of_large_file or not (keys := _keys(paths)):
        return None
    import msgspec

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
    scored = (json.dumps(path.name).encode() for path in (paths.prediction, paths.gold) if path)
    may_have_a_key_twice = any(data.count(key) > len(rows) for key in scored)
    return None if may_have_a_key_twice else rows


def _keys(paths: FieldPaths) -> dict[str, str] | None:
    """Every key that a row may have, by the name that its value gets."""
    if paths.row_warnings or paths.samples or paths.gold_separator:
        return None
    roles = {"id": paths.id, "prediction": paths.prediction, "gold": paths.gold}
    roles |= {"question": paths.question}
    roles |= {f"field{number}": path for number, path in enumerate(paths.extra.values())}
    columns = {role: path for role, path in roles.items() if isinstance(path, Column)}
    keys = {role: column.name for role, column in columns.items()}
    for number, path in enumerate([*paths.scores.values(), paths.cut_off]):
        if isinstance(path, Column | Converted):
            keys[f"logged{number}"] = path.name
    has_a_key_for_each_path = len(set(keys.values())) == len(paths.all)
    if not has_a_key_for_each_path:
        return None
    others = [key for key in paths.columns if key not in keys.values()]
    keys |= {f"unread{n}": key for n, key in enumerate(_unread(others, columns.values()))}
    # msgspec takes no key that needs an escape.
    is_plain = all(json.dumps(key, ensure_ascii=False) == f'"{key}"' for key in keys.values())
    return keys if is_plain else None


def _unread(keys: list[str], read: Collection[Column]) -> list[str]:
    """The keys to skip. A row with another name for a field is left to the plain path."""
    synonyms = {name for column in read for name in column.synonyms}
    return [key for key in keys if fold(key) not in synonyms]


@lru_cache(16)
def _decoder(keys: tuple[tuple[str, str], ...]) -> Callable[[bytes], object]:
    import msgspec

    golds: Any = Annotated[list[str], msgspec.Meta(max_length=MAX_GOLDS)]
    hugging_face_golds = msgspec.defstruct("Answers", [("text", golds)], gc=False)
    kinds = {"id": str | int, "gold": golds | str | hugging_face_golds}
    fields: list[Any] = [
        (name, msgspec.Raw, b"null")
        if name.startswith(("logged", "unread"))
        else (name, kinds.get(name, str | None))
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


def _golds(values: list[Any], notices: Notices) -> list[list[str]]:
    if set(map(type, values)) == {list}:
        notices.counts[ROWS] = len(values)
        return values
    notices.counts.update(count_list_signs(values))
    return [[value] if type(value) is str else getattr(value, "text", value) for value in values]
