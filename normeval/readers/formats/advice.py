"""Guesses at where the fields are, in a file that is not understood."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.formats.json_values import is_chat

_SIGNS = {
    "prediction": "pred|output|response|generat|completion|reply|hypo|assistant|guess|llm|actual",
    "gold": "gold|ref|target|truth|expect|correct|ideal|accept|label|solution",
}
_EITHER = "answer|text|content|result|value"
_NEITHER = (
    "question|query|prompt|input|context|token|prob|reason|provider"
    r"|(?<![a-z])(id|role|type|name|score|time|tag|num|max|count|index|size)s?(?![a-z])"
)
_MAX_DEPTH = 6
_MOST_KEYS = 50


class NotUnderstoodError(InputError):
    """Each of the `guesses`, the likeliest first, has read options that might help."""

    def __init__(self, message: str, guesses: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.guesses = guesses


def path_to(*keys: str) -> str:
    """Keys as JMESPath, which needs quotes around most that are no plain words."""
    plain = re.compile(r"[A-Za-z_]\w*", re.ASCII)
    return ".".join(k if plain.fullmatch(k) else json.dumps(k, ensure_ascii=False) for k in keys)


def likely_paths(rows: list[Any], role: str, needs_sign: bool) -> list[str]:
    """The paths to texts in these rows that could be the prediction or the gold, best first."""
    ranks = _ranks(rows, role)
    likely = (path for path, rank in ranks.items() if rank >= needs_sign)
    return sorted(likely, key=ranks.__getitem__, reverse=True)


def promise(row: Any) -> int:
    """Higher for a row that is likelier to have a prediction and a gold."""
    return sum(max(_ranks([row], role).values(), default=0) for role in _SIGNS)


def _ranks(rows: list[Any], role: str) -> dict[str, int]:
    paths = (path for row in rows[:20] for path in _texts_in(row, "", role, _MAX_DEPTH))
    return {path: _rank(path.lower(), role) for path in dict.fromkeys(paths) if path}


def _rank(path: str, role: str) -> int:
    [other] = _SIGNS.keys() - {role}
    last = path.rpartition(".")[2]
    weights = ((_SIGNS[role], path, 3), (_SIGNS[role], last, 1), (_EITHER, last, 2))
    against = ((_SIGNS[other], path, -2), (_NEITHER, last, -4), (_NEITHER, path, -1))
    return sum(weight for signs, text, weight in (*weights, *against) if re.search(signs, text))


def _texts_in(value: Any, path: str, role: str, depth: int) -> Iterator[str]:
    first = value[0] if type(value) is list and value else None
    if (
        (isinstance(value, str | int | float) and not isinstance(value, bool))
        or isinstance(first, str)
        or (role == "prediction" and is_chat(value))
    ):
        yield path
    elif depth and first is not None:
        yield from _texts_in(first, path + ("[]" if role == "gold" else "[0]"), role, depth - 1)
    elif depth and type(value) is dict:
        for key, member in islice(value.items(), _MOST_KEYS):
            yield from _texts_in(member, f"{path}{path and '.'}{path_to(key)}", role, depth - 1)
