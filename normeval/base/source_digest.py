"""A digest of users' code that is in no package, and so has no version to cite."""

import ast
import inspect
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType

_LITERALS = (str, bytes, int, float, type(None))


def source_digest(item: Callable[..., object]) -> str:
    """Of a class or function, and of what it uses from its own module. Comments do not count."""
    try:
        own = ast.parse(dedent(inspect.getsource(item)))
    except (OSError, TypeError, SyntaxError):  # It was typed at a prompt, or made by `exec`.
        parts = list(_compiled_parts(item))
    else:
        parts = [ast.unparse(node) for node in (own, *_statements_used_by(own, item.__module__))]
    return _digest(parts)


def function_digest(function: Callable[..., object]) -> str:
    """Of any callable: its source, the user's other code that it calls, and the values it holds."""
    return _digest([_described(item) for item in reachable(function)])


def reachable(function: Callable[..., object]) -> list[object]:
    """The function, and the code and values that it refers to. Libraries are not entered."""
    found: list[object] = []
    entered: set[int] = set()
    waiting: list[object] = [function]
    while waiting:
        found.append(item := waiting.pop())
        if id(item) not in entered:  # `found` keeps each item alive, and so its id taken.
            entered.add(id(item))
            # The function that was asked for is entered even if it is a library's.
            waiting += _referred_to_by(item, len(found) == 1 or _is_users(item))
    return found


def _referred_to_by(item: object, enter_code: bool) -> list[object]:
    if isinstance(item, partial):
        return [item.func, item.args, item.keywords]
    if inspect.ismethod(item):
        return [item.__func__, item.__self__]
    if inspect.isbuiltin(item):
        return [item.__self__]
    if isinstance(item, Mapping):
        return [part for pair in item.items() for part in pair]
    if isinstance(item, set | frozenset):
        return sorted(item, key=repr)
    if isinstance(item, list | tuple):
        return list(item)
    if isinstance(item, (*_LITERALS, ModuleType)):
        return []
    if wrapped := inspect.getattr_static(item, "__wrapped__", None):
        return [wrapped, *(_used_by(item) if inspect.isfunction(item) and enter_code else ())]
    if not enter_code:
        return []
    if inspect.isfunction(item):
        return _used_by(item)
    if isinstance(item, type):
        own = (
            value for name, value in vars(item).items() if name == "__call__" or name[:2] != "__"
        )
        return [*item.__bases__, *(getattr(value, "__func__", value) for value in own)]
    return [type(item), getattr(item, "__dict__", None)]


def _used_by(function: FunctionType) -> list[object]:
    """Its defaults, its closure, and the globals that it names, also those of imported modules."""
    used: list[object] = [function.__defaults__, function.__kwdefaults__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell is empty.
            used.append(cell.cell_contents)
    names = sorted({name for code in code_in(function.__code__) for name in code.co_names})
    used += (function.__globals__[name] for name in names if name in function.__globals__)
    modules = [vars(item) for item in used if isinstance(item, ModuleType) and _is_users(item)]
    return used + [module[name] for module in modules for name in names if name in module]


def code_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_in(constant)


def _is_users(item: object) -> bool:
    """Whether it comes from neither Python itself nor an installed package."""
    name = item.__name__ if isinstance(item, ModuleType) else getattr(item, "__module__", None)
    if not isinstance(name, str):
        return inspect.isfunction(item)  # It was made by `exec`.
    file = getattr(sys.modules.get(name), "__file__", None)
    if not file:
        return name.partition(".")[0] not in sys.stdlib_module_names
    libraries = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
    return not (file.startswith(libraries) or name.startswith("normeval."))


def _described(item: object) -> str:
    """Without an address in memory, or the name under which a user's file was imported."""
    if isinstance(item, _LITERALS):
        return repr(item)
    if type(item).__name__ == "Pattern":  # Of `re` or of `regex`.
        return repr([getattr(item, key, None) for key in ("pattern", "flags")])
    if inspect.isfunction(item) and item.__name__ == "<lambda>":
        # Its source is its whole line, which may hold others.
        return " ".join(_compiled_parts(item))
    if inspect.isfunction(item) or (isinstance(item, type) and _is_users(item)):
        return source_digest(item)
    if isinstance(item, list | tuple | set | frozenset | Mapping):
        return f"{type(item).__name__} of {len(item)}"
    return str(getattr(item, "__qualname__", type(item).__qualname__))


def _digest(parts: list[str]) -> str:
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
