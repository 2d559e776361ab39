"""What every container is turned into: a table of records, delivered in chunks that pickle."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice, repeat, takewhile
from typing import Any, Protocol, Self

from normeval.base.errors import InputError
from normeval.readers.formats.shelf import parts_of

CHUNK_ROWS = 2000
CHUNK_BYTES = 2**20
_SAMPLE_ROWS = 200
_SAMPLE_CHUNKS = 4


class Chunk(Protocol):
    """One or more consecutive records."""

    # How many records come before it, and the share of the input that it completes.
    start: int
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[Any]:
        """The records, none of which has one of `keys` twice."""

    def place(self, row: int) -> str:
        """Where a user finds one of the records, such as "line 7"."""


@dataclass
class Records:
    records: list[Any]
    start: int
    progress: float = 1.0

    def load(self, keys: Sequence[str] = ()) -> list[Any]:
        return self.records

    def place(self, row: int) -> str:
        return f"row {self.start + row + 1}"


@dataclass
class Grid:
    """Rows of cells, from CSV or a spreadsheet, under their header."""

    header: list[str]
    cells: list[list[str]]
    numbers: list[int]
    unit: str
    start: int
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[Any]:
        return list(map(dict, map(zip, repeat(self.header), self.cells)))

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"


@dataclass
class Table:
    label: str
    container: str
    chunks: Callable[[], Iterator[Chunk]]
    # Whether chunks come straight from the file, bounded in bytes.
    streams: bool = False
    # Values are spreadsheet cells: all text, with lists spelled out.
    has_cells: bool = False
    # For rows that are bare answers, what holds them: a map, or lines of text.
    shape: str | None = None
    warnings: list[str] = field(default_factory=list)
    # Warnings that matter only if their column is scored.
    column_warnings: dict[str, str] = field(default_factory=dict)
    # Where columns are stored apart: read these dotted paths, and keep the others or not.
    narrow: Callable[[Collection[str], bool], None] | None = None

    @cached_property
    def sample(self) -> list[Any]:
        """The first records, from which the layout is told."""
        records: list[Any] = []
        for chunk in islice(self.chunks(), _SAMPLE_CHUNKS):
            records += chunk.load()
            if len(records) >= _SAMPLE_ROWS:
                break
        if not records:
            raise empty_file(self.label)
        return records

    @cached_property
    def columns(self) -> list[str]:
        return list({key: None for row in self.sample if type(row) is dict for key in row})

    def records(self) -> Iterator[Any]:
        return (record for chunk in self.chunks() for record in chunk.load())

    def place(self, row: int) -> str:
        """Where a user finds a record, such as "line 7". It takes a pass over those before it."""
        for chunk in takewhile(lambda chunk: chunk.start <= row, self.chunks()):
            holder = chunk
        return holder.place(row - holder.start)

    def with_rows(self, rows: Callable[[], Iterable[Any]], how: str = "") -> Self:
        container = self.container + how
        return replace(
            self, container=container, chunks=chunks_of(rows), streams=False, narrow=None
        )

    def read_also(self, paths: Collection[str]) -> None:
        if self.narrow and paths:
            self.narrow(paths, True)
            vars(self).pop("sample", None)


def chunks_of(rows: Callable[[], Iterable[Any]]) -> Callable[[], Iterator[Chunk]]:
    """`rows` is called for each pass."""
    return lambda: map(Records, parts_of(rows(), CHUNK_ROWS), count(0, CHUNK_ROWS))


def empty_file(label: str) -> InputError:
    return InputError(f"{label} is empty: it has no rows. Check the step that wrote it.")
