"""YAML read as plain data that remembers its lines, so that errors can point at them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from normeval.base.errors import PolicyError

YAML_SUFFIXES = (".yaml", ".yml")

Location = Sequence[str | int]

_MAX_DEPTH = 40
# Aliases may repeat a list a few times over; they may not multiply a file.
_MAX_ALIASED_SIZE = 2**20
_MERGE = "tag:yaml.org,2002:merge"
_DECIMAL = "tag:normeval:decimal"


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """A subclass, so that the host's own loaders are left as they are."""


_Loader.add_constructor(_DECIMAL, lambda _, node: int(node.value.replace("_", "")))


@dataclass(frozen=True)
class YamlDocument:
    """Parsed data and where it came from. `root` is None for data that was never a file."""

    data: Any
    origin: str
    directory: Path
    root: yaml.Node | None = None
    # Files that its steps read while they were validated, such as alias tables.
    files: list[Path] = field(default_factory=list)
    # Where `data` stands in the file, if it is only a part.
    place: Location = ()

    def part(self, location: Location, data: Any) -> "YamlDocument":
        return replace(self, data=data, place=(*self.place, *location))

    def error(self, location: Location, problem: str) -> PolicyError:
        """An error that names the file, the line and the field at `location`."""
        line, _ = self._find(location)
        path = (*self.place, *location)
        key = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in path).lstrip(".")
        place = f"{self.origin}, line {line}" if line else self.origin
        return PolicyError(f"{place}: {key}: {problem}" if key else f"{place}: {problem}")

    def spelling(self, location: Location) -> str | None:
        """A scalar as the user typed it, before YAML turned `no` into False."""
        _, node = self._find(location)
        return node.value if isinstance(node, yaml.ScalarNode) else None

    def _find(self, location: Location) -> tuple[int | None, yaml.Node | None]:
        node = self.root
        if node is None:
            return None, None
        line = node.start_mark.line
        for part in (*self.place, *location):
            if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                if part >= len(node.value):
                    break
                node = node.value[part]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == part:
                        line, node = key.start_mark.line, value
        return line + 1, node


def read_yaml(path: Path, max_bytes: int, keys_as_typed: Location = ()) -> YamlDocument:
    """Parse a file, refusing what YAML would otherwise accept silently or expand without end.

    The keys of the mapping at `keys_as_typed` are text even unquoted, such as 1 and no.
    """
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise PolicyError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise PolicyError(f"{path}: larger than the limit of {max_bytes / 2**20:g} MiB.")
    try:
        _check_size(content)
        loader = _Loader(content)
        root = loader.get_single_node()
        if root is None:
            raise PolicyError(f"{path}: the file is empty.")
        if keys_as_typed:
            _keep_keys_as_text(root, keys_as_typed)
        _check_nodes(root, loader)
        return YamlDocument(loader.construct_document(root), str(path), path.parent, root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise PolicyError(f"{path}, line {line}: {_retell(error)}") from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise PolicyError(f"{path}, line {line}: {error.reason}. Save the file as UTF-8.") from None


def _keep_keys_as_text(node: yaml.Node, location: Location) -> None:
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if location and key.value == location[0]:
            _keep_keys_as_text(value, location[1:])
        elif not location and key.tag != _MERGE:
            key.tag = "tag:yaml.org,2002:str"


def _retell(error: yaml.MarkedYAMLError) -> str:
    problem = " ".join(filter(None, [error.context, error.problem]))
    if "escape" in problem:
        cure = "Put patterns in 'single quotes', where a backslash is plain text."
    elif problem.startswith(("while", "mapping values")):
        cure = "Indent with spaces, and quote text that holds any of : # * & ! % @ , [ ] { }"
    else:
        return f"{problem}."
    return f"not valid YAML ({error.problem}). {cure}"


def _refuse(mark: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def _check_size(content: bytes) -> None:
    """Measure depth and alias growth on the event stream, before anything recurses."""
    anchored: dict[str | None, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    size = aliased = 0
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, size))
            # An alias inside its own anchor would expand for ever.
            anchored[event.anchor] = _MAX_ALIASED_SIZE + 1
            size += 1
            if len(open_collections) > _MAX_DEPTH:
                raise _refuse(event.start_mark, f"nested deeper than {_MAX_DEPTH} levels")
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_collections.pop()
            anchored[anchor] = size - start
        elif isinstance(event, yaml.AliasEvent):
            size += anchored.get(event.anchor, 0)
            aliased += anchored.get(event.anchor, 0)
            if aliased > _MAX_ALIASED_SIZE:
                problem = (
                    "YAML aliases (*name) expand past the limit of 1 MiB. Write the values out"
                )
                raise _refuse(event.start_mark, problem)


def _check_nodes(node: yaml.Node, loader: Any, depth: int = 0) -> None:
    if depth > _MAX_DEPTH:
        raise _refuse(node.start_mark, f"aliases nest deeper than {_MAX_DEPTH} levels")
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_nodes(item, loader, depth + 1)
    elif isinstance(node, yaml.MappingNode):
        _check_keys(node)
        for _, value in node.value:
            _check_nodes(value, loader, depth + 1)
    elif not node.tag.endswith(":str"):
        _read_digits_as_decimal(node)
        try:
            loader.construct_object(node)
        except (ValueError, LookupError, AttributeError, yaml.YAMLError):
            problem = f"YAML cannot read {node.value!r:.60} as plain data. Put text in quotes"
            raise _refuse(node.start_mark, problem) from None


def _read_digits_as_decimal(node: yaml.Node) -> None:
    """YAML 1.1 reads 010 as 8. People, and YAML 1.2, read it as 10."""
    if node.tag.endswith(":int") and re.fullmatch(r"[-+]?0[0-9_]+", node.value):
        node.tag = _DECIMAL


def _check_keys(node: yaml.MappingNode) -> None:
    first_lines: dict[str, int] = {}
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _refuse(key.start_mark, "a key must be text, not a list or a mapping")
        if key.tag != _MERGE and not key.tag.endswith(":str"):
            problem = f"YAML does not read the key {key.value} as text. Quote it: '{key.value}'"
            raise _refuse(key.start_mark, problem)
        if key.value in first_lines:
            first = first_lines[key.value]
            problem = f"duplicate key '{key.value}' (first on line {first}). Keep one of them"
            raise _refuse(key.start_mark, problem)
        first_lines[key.value] = key.start_mark.line + 1
