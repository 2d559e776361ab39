"""Ways to take one value from each record: a column's name, JMESPath, or a function."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold
from normeval.readers.fields.names import named, named_once
from normeval.readers.formats.json_text import spelled


class Column(NamedTuple):
    name: str
    # Folded names that a row without this key may use in its place.
    synonyms: tuple[str, ...] = ()

    def pull(self, records: list[Any]) -> list[Any]:
        try:
            return list(map(itemgetter(self.name), records))
        except (KeyError, TypeError):
            return list(map(self.get, records))

    def get(self, record: Any) -> Any:
        if type(record) is not dict:
            raise InputError(f"The row must be an object like the others, not {excerpt(record)}.")
        if self.name in record:
            return record[self.name]
        return record.get(next(iter(named_once(tuple(record), self.synonyms)), None))


class Expression(NamedTuple):
    name: str

    def pull(self, records: list[Any]) -> list[Any]:
        return list(map(self.get, records))

    def get(self, record: Any) -> Any:
        return search(self.name, record)


class Computed(NamedTuple):
    name: str
    function: Callable[[Any], Any]

    def pull(self, records: list[Any]) -> list[Any]:
        return list(map(self.get, records))

    def get(self, record: Any) -> Any:
        try:
            return self.function(record)
        except InputError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
            raise InputError(f"The row has no readable {self.name}.") from None


Path = Column | Expression | Computed
_Place = str | Callable[[Any], Any] | Computed
# How a tool says where a field is.
Where = _Place | tuple[_Place, ...]


def paths_at(where: Where) -> list[Path]:
    if isinstance(where, Computed):
        return [where]
    if isinstance(where, str):
        return [Column(where) if where.isidentifier() else Expression(where)]
    if isinstance(where, tuple):
        return [path for place in where for path in paths_at(place)]
    return [Computed(getattr(where, "__name__", "field"), where)]


def path_for(given: str, columns: list[str]) -> Path:
    """What a user typed: a column's name, in any case, or else JMESPath."""
    if given in columns:
        return Column(given)
    if fold(given) and len(matches := named(columns, [fold(given)])) == 1:
        return Column(matches[0])
    is_expression = any(sign in given for sign in ".[(@\"|&*{`'")
    return Expression(given) if is_expression else Column(given)


def search(expression: str, value: Any) -> Any:
    compiled = _compile(expression)
    if "`" in expression and (keys := _compared_with_numbers(expression)):
        is_table = type(value) is list
        value = [_numeric(keys, row) for row in value] if is_table else _numeric(keys, value)
    try:
        return compiled.search(value)
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"The JMESPath {excerpt(expression)} fails: {str(error)[:200]}.") from None


@lru_cache(64)
def _compared_with_numbers(expression: str) -> list[str]:
    names = re.findall(r'(?:\b(\w++)|"([^"]++)")\s*+[<>=!]=?\s*+`\s*+-?\d', expression)
    return list(map("".join, names))


def _numeric(keys: list[str], row: Any) -> Any:
    """A cell is text, but one that is compared with a number is meant as a number."""
    if type(row) is not dict:
        return row
    numbers = {}
    for key in keys:
        if type(row.get(key)) is str:
            with suppress(ValueError):
                numbers[key] = spelled(row[key]) if row[key].strip() else None
    return row | numbers


@lru_cache(64)
def _compile(expression: str) -> Any:
    import jmespath

    try:
        return jmespath.compile(expression)
    except (ValueError, RecursionError):
        raise InputError(
            f"{excerpt(expression)} is neither a column nor valid JMESPath. "
            "Paths look like output.text, choices[0].text or answers[].text."
        ) from None
