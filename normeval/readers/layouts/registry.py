"""The tools by name: the built-in ones, and those that programs and plugins add."""

from collections.abc import Iterable
from typing import Any, TypeVar

from normeval.base.errors import InputError
from normeval.base.registry import Registry, is_built_in
from normeval.readers.layouts.base import Tool

T = TypeVar("T", bound=type[Tool])

# No tool's rows have only these, though NQ-open's have `answer` without an `id`.
PLAIN_COLUMNS = frozenset(
    ("", "id", "question", "prediction", "pred", "answer", "answers", "gold", "reference", "value")
)


TOOLS: Registry[Tool] = Registry(
    "layout", Tool, "normeval.readers.layouts", "normeval.tools", ["squad"], InputError
)


def register_tool(tool: T) -> T:
    """Make a `Tool` subclass known by its `name`. Use it as a class decorator."""
    TOOLS.register(tool)
    return tool


def built_in_tools() -> list[type[Tool]]:
    return _in_turn(TOOLS.built_in())


def plugin_tools() -> list[type[Tool]]:
    return _in_turn(tool for tool in TOOLS.all().values() if not is_built_in(tool))


def tools_for_object(head: dict[str, Any], is_line: bool) -> list[type[Tool]]:
    """The built-in tools that may know a JSON object. The usual files need few to be loaded."""
    if not is_line and all(type(value) is str for value in head.values()):
        return []
    squad = TOOLS.find("squad")
    return [squad] if squad().holds(head) else built_in_tools()


def tools_for_columns(columns: list[str]) -> list[type[Tool]]:
    may_be_nq_open = "answer" in columns and "id" not in columns
    return built_in_tools() if may_be_nq_open or not PLAIN_COLUMNS.issuperset(columns) else []


def _in_turn(tools: Iterable[type[Tool]]) -> list[type[Tool]]:
    """Those that know where a field is are asked before those that only give a name."""
    return sorted(tools, key=lambda t: (not (t.prediction or t.gold), not t.id, t.name))
