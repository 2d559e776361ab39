"""Answers in a field of a JSON object."""

import json
import re
from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step

# Models write JSON loosely: with Python's quotes, raw line breaks, trailing commas, or no end.
# A parser would refuse all of those, so this reads tokens.
_STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.|(?<=\w)'(?=\w))*+' """
_SCALAR = rf"""(?: {_STRING} | [^\s"'{{}}\[\],] (?:[^"{{}}\[\],\n]|,(?=\d{{3}}\b))*+ )"""
_OBJECT_START = r"""\{\s*+["'][\w -]++["']\s*+:"""
_TOKEN = rf"(?sx) (?P<string>{_STRING}) (?P<colon>\s*+:\s*+)? | [{{}}] | (?P<cut>[\"'])"
_VALUE = rf"(?sx) {_SCALAR} | \[ (?P<items> (?: \s*+ (?:{_STRING}|[\w.+-]++) \s*+,? )*+ ) \s*+\]"
_ITEM = rf"(?sx) {_STRING} | [\w.+-]++"
# An escape of JSON's, but not the start of \frac, \boxed, \text, \times, \neq or \right.
_ESCAPE = r"""(?x) \\ (?: ["'\\/] | (?!text|times|theta|neq|right)[nrt]
    | u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2} | u(?![dD][89a-fA-F])[0-9a-fA-F]{4} )
"""


@register_step
class ExtractJson(MarkStep):
    """Keep the answer field of the last JSON object that has one, fenced or not.

    Python's quotes are read too. A list becomes its items, separated by commas. A field that is
    null or cut off leaves nothing.
    """

    name = "extract_json"
    examples = (
        ({}, '{"reasoning": "Not Bergen.", "answer": "Oslo"}'),
        ({"keys": ["city"]}, "```json\n{'city': ['Oslo', 'Bergen']}\n```"),
    )

    keys: tuple[str, ...] = Field(
        default=(
            *("final_answer", "answer", "short_answer", "correct_answer", "answers"),
            *("antwort", "réponse", "respuesta", "resposta", "risposta", "ответ", "答案"),
        ),
        min_length=1,
        description="Field names, the preferred first. Case, spaces, `_` and `-` are ignored.",
    )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {_plain_key(key): rank for rank, key in enumerate(self.keys)}

    def marks(self, text: str) -> Iterator[Mark]:
        for answers, _, end in reversed(self._objects(text)):
            yield from (Mark(answer, end) for answer in reversed(answers))

    def left_to_others(self, text: str) -> str:
        # An object's other fields are reasoning.
        pieces, position = [], 0
        for answers, start, end in self._objects(text):
            pieces += [text[position:start], answers[-1]]
            position = end
        return "".join([*pieces, text[position:]])

    def _objects(self, text: str) -> list[tuple[list[str], int, int]]:
        """The answers, start and end of each object that holds any."""
        if "{" not in text:
            return []
        found, end = [], 0
        while opening := compiled(_OBJECT_START).search(text, end):
            answers, end = self._read_object(text, opening.start())
            if answers:
                found.append((answers, opening.start(), end))
        return found

    def _read_object(self, text: str, start: int) -> tuple[list[str], int]:
        """The values of the best answer field, which may be repeated, and the object's end."""
        fields: list[tuple[tuple[int, int], str]] = []
        depth, end = 0, len(text)
        for token in compiled(_TOKEN).finditer(text, start):
            depth += (token[0] == "{") - (token[0] == "}")
            if token["cut"]:  # A string that never ends.
                break
            if not depth:
                end = token.end()
                break
            rank = self._ranks.get(_plain_key(token["string"][1:-1])) if token["colon"] else None
            if rank is not None and (value := _value(text, token.end())) is not None:
                fields.append(((depth, rank), value))
        best = min((rank for rank, _ in fields), default=None)
        return [value for rank, value in fields if rank == best], end


def _plain_key(key: str) -> str:
    return compiled(r"[ _-]").sub("", key.lower())


def _value(text: str, start: int) -> str | None:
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
