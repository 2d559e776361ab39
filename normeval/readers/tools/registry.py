"""The tools by name: the built-in ones, and those that programs and plugins add."""

from itertools import islice
from typing import TypeVar

from normeval.errors import InputError
from normeval.readers.tools.base import Tool
from normeval.registry import Registry, is_built_in

T = TypeVar("T", bound=type[Tool])


class _Tools(Registry[Tool]):
    def candidates(self, plugins: bool) -> list[type[Tool]]:
        """The built-in tools or the others. Those that know where a field is come first."""
        # Finding plugins is the last round of loading, and the slow one.
        list(islice(self._load(), None if plugins else 3))
        tools = (tool for tool in self._classes.values() if is_built_in(tool) != plugins)
        return sorted(tools, key=lambda t: (not (t.prediction or t.gold), not t.id, t.name))


TOOLS = _Tools("layout", Tool, "normeval.readers.tools", "normeval.tools", error=InputError)


def register_tool(tool: T) -> T:
    """Make a `Tool` subclass known by its `name`. Use it as a class decorator."""
    TOOLS.register(tool)
    return tool
