"""Where a record's fields are: under a column's name, at a JMESPath, or computed by a function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold
from normeval.readers.formats.json_values import search
from normeval.readers.formats.names import named, named_once

# Columns that travel among the further ones, under names that no file would give its own,
# until the rows are grouped. See the attributes of `Tool` with these names.
DATASET, NUMBERED, RUN_OF = "{dataset}", "{numbered}", "{run_of}"
# Among `ReadOptions.optional_fields`, this is a question's options, wherever a file has them.
OPTIONS = "{options}"


class Column(NamedTuple):
    name: str
    # Folded names that a row without this key may use in its place.
    synonyms: tuple[str, ...] = ()

    def pull(self, records: list[Any]) -> list[object]:
        try:
            return list(map(itemgetter(self.name), records))
        except (KeyError, TypeError):
            return list(map(self.get, records))

    def get(self, record: object) -> object:
        if type(record) is not dict:
            raise InputError(f"The row must be an object like the others, not {excerpt(record)}.")
        if self.name in record:
            return record[self.name]
        return record.get(next(iter(named_once(tuple(record), self.synonyms)), None))


class Expression(NamedTuple):
    name: str

    def pull(self, records: list[object]) -> list[object]:
        return list(map(self.get, records))

    def get(self, record: object) -> object:
        return search(self.name, record)


class Computed(NamedTuple):
    name: str
    function: Callable[[Any], object]

    def pull(self, records: list[object]) -> list[object]:
        return list(map(self.get, records))

    def get(self, record: object) -> object:
        try:
            return self.function(record)
        except InputError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
            raise InputError(f"The row has no readable {self.name}.") from None


class Converted(NamedTuple):
    """A function of one column's value. Unlike a `Computed`, the fast path can read it."""

    name: str
    convert: Callable[[object], object]

    def pull(self, records: list[object]) -> list[object]:
        return list(map(self.convert, Column(self.name).pull(records)))

    def get(self, record: object) -> object:
        return self.convert(Column(self.name).get(record))


FieldPath = Column | Expression | Computed | Converted
_Place = str | Callable[[Any], object] | Computed | Converted
# How a tool says where a field is.
Where = _Place | tuple[_Place, ...]


def paths_at(where: Where) -> list[FieldPath]:
    if isinstance(where, Computed | Converted):
        return [where]
    if isinstance(where, str):
        return [Column(where) if where.isidentifier() else Expression(where)]
    if isinstance(where, tuple):
        return [path for place in where for path in paths_at(place)]
    return [Computed(getattr(where, "__name__", "field"), where)]


def path_for(given: str, columns: list[str]) -> FieldPath:
    """What a user typed: a column's name, in any case, or else JMESPath."""
    if given in columns:
        return Column(given)
    if fold(given) and len(matches := named(columns, [fold(given)])) == 1:
        return Column(matches[0])
    is_expression = any(sign in given for sign in ".[(@\"|&*{`'")
    return Expression(given) if is_expression else Column(given)


@dataclass(frozen=True)
class FieldPaths:
    """The fields to read from one table: all that a worker needs to turn a chunk into a batch."""

    label: str
    columns: list[str]
    has_cells: bool = False
    gold_separator: str | None = None
    samples: bool = False
    id: FieldPath | None = None
    question: FieldPath | None = None
    prediction: FieldPath | None = None
    gold: FieldPath | None = None
    # Those of `ReadOptions.fields` that the table has, and `DATASET`, `NUMBERED` and `RUN_OF`.
    extra: dict[str, FieldPath] = field(default_factory=dict)
    # See the attributes of `Tool` with these names.
    system: FieldPath | None = None
    copy: FieldPath | None = None
    scores: dict[str, FieldPath] = field(default_factory=dict)
    cut_off: FieldPath | None = None
    row_warnings: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    # Whether --id-field found something in this table.
    has_given_id: bool = False
    # Whether each row is a bare answer.
    takes_whole_values: bool = False
    # The number of keys in the widest of the table's first records.
    most_keys: int = 0

    @property
    def all(self) -> list[FieldPath]:
        single = (self.id, self.question, self.prediction, self.gold, self.system, self.copy)
        return [*filter(None, (*single, self.cut_off)), *self.extra.values(), *self.scores.values()]
