"""JSON as models write it: with Python's quotes, raw line breaks, trailing commas, or no end.

A parser would refuse all of those, so this reads tokens.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled

STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.|(?<=\w)'(?=\w))*+' """
_SCALAR = rf"""(?: {STRING} | [^\s"'{{}}\[\],] (?:[^"{{}}\[\],\n]|,(?=\d{{3}}\b))*+ )"""
_OBJECT_START = r"""\{\s*+["'][\w -]++["']\s*+:"""
_TOKEN = rf"(?sx) (?P<string>{STRING}) (?P<colon>\s*+:\s*+)? | [{{}}] | (?P<cut>[\"'])"
_VALUE = rf"(?sx) {_SCALAR} | \[ (?P<items> (?: \s*+ (?:{STRING}|[\w.+-]++) \s*+,? )*+ ) \s*+\]"
_ITEM = rf"(?sx) {STRING} | [\w.+-]++"
# An escape of JSON's, but not the start of \frac, \boxed, \text, \times, \neq or \right.
_ESCAPE = r"""(?x) \\ (?: ["'\\/] | (?!text|times|theta|neq|right)[nrt]
    | u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2} | u(?![dD][89a-fA-F])[0-9a-fA-F]{4} )
"""


class JsonField(NamedTuple):
    # 1 for a field of the outermost object.
    depth: int
    # As `plain_key` writes it.
    key: str
    value_start: int


class JsonObject(NamedTuple):
    fields: list[JsonField]
    start: int
    end: int


def json_objects(text: str) -> Iterator[JsonObject]:
    """The outermost objects, each with its fields at any depth."""
    if "{" not in text:
        return
    end = 0
    while opening := compiled(_OBJECT_START).search(text, end):
        found = _read_object(text, opening.start())
        end = found.end
        yield found


def _read_object(text: str, start: int) -> JsonObject:
    fields: list[JsonField] = []
    depth = 0
    for token in compiled(_TOKEN).finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if token["cut"]:  # A string that never ends.
            break
        if not depth:
            return JsonObject(fields, start, token.end())
        if token["colon"]:
            fields.append(JsonField(depth, plain_key(token["string"][1:-1]), token.end()))
    return JsonObject(fields, start, len(text))


def plain_key(key: str) -> str:
    return compiled(r"[ _-]").sub("", key.lower())


def value_at(text: str, start: int) -> str | None:
    """A scalar or a list of them as text; None for an object, whose own fields are read next."""
    value = compiled(_VALUE).match(text, start)
    if not value:
        return None if compiled(r"\[?\s*+\{").match(text, start) else ""
    if value["items"] is None:
        return _scalar(value[0].strip())
    return ", ".join(map(_scalar, compiled(_ITEM).findall(value["items"])))


def _scalar(spelled: str) -> str:
    if spelled[0] in "\"'":
        return compiled(_ESCAPE).sub(_unescaped, spelled[1:-1]).strip()
    return "" if spelled in ("null", "None") else spelled


def _unescaped(escape: re.Match[str]) -> str:
    return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))
