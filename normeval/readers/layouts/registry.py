"""The tools by name: the built-in ones, and those that programs and plugins add."""

from collections.abc import Iterable
from typing import TypeVar

from normeval.base.errors import InputError
from normeval.base.registry import Registry, is_built_in
from normeval.readers.layouts.base import Tool

T = TypeVar("T", bound=type[Tool])

TOOLS: Registry[Tool] = Registry(
    "layout", Tool, "normeval.readers.layouts", "normeval.tools", error=InputError
)


def register_tool(tool: T) -> T:
    """Make a `Tool` subclass known by its `name`. Use it as a class decorator."""
    TOOLS.register(tool)
    return tool


def built_in_tools() -> list[type[Tool]]:
    return _in_order(TOOLS.built_in())


def plugin_tools() -> list[type[Tool]]:
    return _in_order(tool for tool in TOOLS.all().values() if not is_built_in(tool))


def _in_order(tools: Iterable[type[Tool]]) -> list[type[Tool]]:
    """Those that know where a field is are asked before those that only give a name."""
    return sorted(tools, key=lambda t: (not (t.prediction or t.gold), not t.id, t.name))
