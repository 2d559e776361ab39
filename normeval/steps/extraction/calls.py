"""The call with which an agent ends its task and hands in its answer."""

from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.steps.extraction.loose_json import (
    STRING,
    JsonObject,
    json_objects,
    value_at,
)

FINISHING_TOOL = r"(?i:(?:submit_)?final[ _]?answer|submit_answer|finish)"
# In a call that is written as JSON, more names can only be a tool's.
_TOOL_NAME = rf"{FINISHING_TOOL}|submit|done|attempt_completion"
_NAME_KEYS = frozenset(("name", "action", "tool", "toolname", "function"))
# The preferred first.
_ARGUMENT_KEYS = (
    *("finalanswer", "answer", "result", "message", "response", "output", "text", "content"),
    *("value", "actioninput", "toolinput", "input", "arguments", "args", "parameters"),
)
_LITERAL = rf"(?: {STRING} | -?\d[\d.]*+ | True | False | \[[^\[\]\n]*+\] )"
# An indented call is in a branch that may not have run, and a variable's value is not known.
_WRITTEN_CALL = rf"""(?mx)
    (?: ^ | (?<=[>`\[]) | (?<=[:.][ ]) ) {FINISHING_TOOL}
        \( \s*+ (?:\w++[ ]?=[ ]?)? (?: "{{3}} (?P<block>[^"]*+) "{{3}} | (?P<literal>{_LITERAL}) )
        \s*+ \)
  | ^Action:[ ]*+ {FINISHING_TOOL} \s++ Action[ ]Input:[ ]*+ (?P<line>[^\s{{][^\n]*+)
  | < (?:function=|invoke[ ]name=") {FINISHING_TOOL} "?> \s*+
        <parameter[^<>]*+> (?P<element>[^<]*+) </parameter>
"""


class Call(NamedTuple):
    answer: str
    start: int
    end: int


def finishing_calls(text: str) -> list[Call]:
    """Those that are written as JSON, as Python, as XML or in ReAct's lines, in order."""
    calls: list[Call] = []
    end = 0
    for found in json_objects(text):
        calls += _written_calls(text, end, found.start)
        end = found.end
        if _names_finishing_tool(text, found) and (answer := _argument(text, found)) is not None:
            calls.append(Call(answer, found.start, end))
    return [*calls, *_written_calls(text, end, len(text))]


def _written_calls(text: str, start: int, end: int) -> Iterator[Call]:
    if not _may_hold_written_call(text[start:end]):
        return
    for call in compiled(_WRITTEN_CALL).finditer(text, start, end):
        if call["literal"]:
            yield Call(value_at(call["literal"], 0) or "", *call.span())
        else:
            answer = call["block"] or call["line"] or call["element"] or ""
            yield Call(answer.strip(), *call.span())


def may_hold_call(text: str) -> bool:
    return "{" in text or _may_hold_written_call(text)


def _may_hold_written_call(text: str) -> bool:
    """Plain search is much faster than the pattern, and fastest for a single character."""
    return (
        ("(" in text and ("nswer(" in text or "inish(" in text))
        or ("<" in text and "<parameter" in text)
        or ("\n" in text and "Action Input:" in text)
    )


def _names_finishing_tool(text: str, found: JsonObject) -> bool:
    fields = (field for field in found.fields if field.key in _NAME_KEYS)
    name = next(filter(None, (value_at(text, field.value_start) for field in fields)), "")
    return bool(compiled(_TOOL_NAME).fullmatch(name))


def _argument(text: str, found: JsonObject) -> str | None:
    starts = {field.key: field.value_start for field in found.fields}
    for key in _ARGUMENT_KEYS:
        if key in starts and (value := value_at(text, starts[key])) is not None:
            # OpenAI's API gives the arguments as the JSON text of an object.
            inner = next(json_objects(value), None) if key == "arguments" else None
            return _argument(value, inner) if inner else value
    return None
