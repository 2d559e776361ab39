"""Lists that are spelled out in a cell, as JSON, Python or NumPy writes them."""

import json
import re
import warnings
from ast import literal_eval
from typing import Any

from normeval.base.errors import InputError
from normeval.base.limits import MAX_GOLDS

_STRING = r"""'[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+\""""
# NumPy's wrappers, such as array(..., dtype=object), say nothing about the texts.
_TOKEN = rf"""(?sx) [\s,]*+ (?:
    (?P<string>{_STRING}) | (?P<mark>[\[\]{{}}:]) | (?P<elided>\.\.\.)
    | (?P<scalar>-?\d[\d.e+-]*+|None|null|nan|True|False|true|false)
    | (?P<wrapper>(?:array|list|np\.\w++)\( | dtype=(?:\w++|'[^']*+') | shape=\([\d, ]*+\) | \))
)"""
_MAX_DEPTH = 4
# Room for every gold of a record, with its offsets and punctuation.
_MAX_TOKENS = 16 * MAX_GOLDS


class _NotAListError(Exception):
    pass


def listed_in(cell: str) -> list[Any] | None:
    """The quoted strings, or lists of them, that a cell lists; None if it is plain text.

    A Hugging Face `answers` record lists its `text`.
    """
    text = cell.strip()
    if not (text.startswith(("[", "{", "array(")) and text.endswith(("]", "}", ")"))):
        return None
    try:
        value = json.loads(text, parse_int=float)
    except (ValueError, RecursionError):
        value = _python_value(text)
    return _texts_in(value)


def _texts_in(value: object) -> list[Any] | None:
    if type(value) is dict:
        value = value.get("text", value.get("aliases"))
    if type(value) is not list:
        return None
    items = [item.get("text") if type(item) is dict else item for item in value]
    parts = (part for item in items for part in (item if type(item) is list else [item]))
    return items if all(type(part) is str for part in parts) else None


def unspelled(value: object) -> object:
    """The list that a text spells, or else the value as it is."""
    listed = listed_in(value) if type(value) is str else None
    return value if listed is None else listed


def _python_value(text: str) -> object:
    try:
        tokens = _tokens(text)[::-1]
        value = _value(tokens, _MAX_DEPTH)
    except (_NotAListError, IndexError):
        return None
    return None if tokens else value


def _tokens(text: str) -> list[tuple[str, str]]:
    pattern, position = re.compile(_TOKEN), 0
    tokens: list[tuple[str, str]] = []
    for _ in range(_MAX_TOKENS):
        if position == len(text):
            break
        match = pattern.match(text, position)
        # Two quotes that touch are an escaped quote in someone's spelling, not two strings.
        if not match or (match.start("string") == position and text[position - 1] in "'\""):
            raise _NotAListError
        if (kind := str(match.lastgroup)) != "wrapper":
            tokens.append((kind, match[kind]))
        position = match.end()
    else:
        raise InputError(f"The cell lists more than the limit of {MAX_GOLDS:,} golds.")
    kinds = {kind for kind, _ in tokens}
    if {"elided", "string"} <= kinds:
        raise InputError(
            "NumPy left out part of this list ('...'). Save the table as JSON Lines or Parquet."
        )
    return tokens


def _value(tokens: list[tuple[str, str]], depth: int) -> object:
    """Take one value from the end of the reversed tokens. Scalars other than strings are None."""
    kind, text = tokens.pop()
    if kind != "mark":
        return _unquote(text) if kind == "string" else None
    if text not in "[{" or not depth:
        raise _NotAListError
    items, record = [], {}
    while tokens[-1] != ("mark", "]" if text == "[" else "}"):
        item = _value(tokens, depth - 1)
        if text == "[":
            items.append(item)
        elif tokens.pop() == ("mark", ":"):
            record[str(item)] = _value(tokens, depth - 1)
        else:
            raise _NotAListError
    tokens.pop()
    return items if text == "[" else record


def _unquote(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(literal_eval(literal))
    except (ValueError, SyntaxError):
        raise _NotAListError from None
