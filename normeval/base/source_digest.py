"""A digest of users' code that is in no package, and so has no version to cite."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from hashlib import sha256
from textwrap import dedent
from types import CodeType


def source_digest(item: Callable[..., object]) -> str:
    """Of a class or function, and of what it uses from its own module. Comments do not count."""
    try:
        own = ast.parse(dedent(inspect.getsource(item)))
    except (OSError, TypeError, SyntaxError):  # It was typed at a prompt, or made by `exec`.
        parts = list(_compiled_parts(item))
    else:
        parts = [ast.unparse(node) for node in (own, *_statements_used_by(own, item.__module__))]
    return sha256("\n".join(parts).encode(errors="backslashreplace")).hexdigest()[:8]


def _statements_used_by(code: ast.AST, module: str) -> list[ast.stmt]:
    """The module's statements that define the names in `code`, and those that they use in turn."""
    try:
        statements = ast.parse(inspect.getsource(sys.modules[module])).body
    except (OSError, TypeError, KeyError):  # A notebook has the source of cells, not of a module.
        return []
    names: set[str] = set()
    used: list[ast.stmt] = []
    found = _names_in(code)
    while found - names:
        names |= found
        used = [statement for statement in statements if _names_set_by(statement) & names]
        found = names.union(*map(_names_in, used))
    return used


def _names_in(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def _names_set_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name for alias in aliases}
        case ast.Assign(targets=targets):
            return set().union(*map(_names_in, targets))
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return _names_in(target)
    return set()


def _compiled_parts(item: object) -> Iterator[str]:
    if isinstance(item, CodeType):
        yield f"{item.co_code.hex()} {item.co_names}"
        for constant in item.co_consts:
            yield from _compiled_parts(constant)
    elif inspect.isfunction(item):
        yield from _compiled_parts(item.__code__)
    elif isinstance(item, type):
        for method in filter(inspect.isfunction, vars(item).values()):
            yield from _compiled_parts(method)
    elif isinstance(item, frozenset):  # Its order differs from process to process.
        yield repr(sorted(map(repr, item)))
    else:
        yield repr(item)
