"""What every file is turned into: a table of raw records, delivered in chunks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice, takewhile
from typing import Any, Protocol, Self

from normeval.base.errors import InputError
from normeval.readers.formats.spill import parts_of

CHUNK_ROWS = 2000
CHUNK_BYTES = 2**20
_SAMPLE_ROWS = 200
_SAMPLE_CHUNKS = 4

# Gives the records anew for each pass over them.
Rows = Callable[[], Iterable[object]]


class Chunk(Protocol):
    """Consecutive records, in a form that is cheap to send to a worker."""

    # How many records come before it, and the share of the input that it completes.
    start: int
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[object]:
        """The records, none of which has one of `keys` twice."""

    def place(self, row: int) -> str:
        """Where a user finds one of the records, such as "line 7"."""


@dataclass
class RecordChunk:
    records: list[object]
    start: int
    progress: float = 1.0

    def load(self, keys: Sequence[str] = ()) -> list[object]:
        return self.records

    def place(self, row: int) -> str:
        return f"row {self.start + row + 1}"


@dataclass
class Table:
    label: str
    # How the records are stored, in words for the user.
    container: str
    chunks: Callable[[], Iterator[Chunk]]
    # Whether chunks come straight from the file, bounded in bytes.
    streams: bool = False
    # Values are spreadsheet cells: all text, with lists spelled out.
    has_cells: bool = False
    # For rows that are bare answers, what holds them: a map, or lines of text.
    shape: str | None = None
    # Whether --rows chose these records.
    is_selected: bool = False
    warnings: list[str] = field(default_factory=list)
    # Warnings that matter only if their column is scored.
    column_warnings: dict[str, str] = field(default_factory=dict)
    # Where columns are stored apart: read these dotted paths, in addition to the others or alone.
    narrow: Callable[[Collection[str], bool], None] | None = None
    # The columns, where the file states them. Otherwise the first records tell.
    stated_columns: list[str] | None = None

    @cached_property
    def sample(self) -> list[object]:
        """The first records, from which the layout is told."""
        records: list[object] = []
        for chunk in islice(self.chunks(), _SAMPLE_CHUNKS):
            records += chunk.load()
            if len(records) >= _SAMPLE_ROWS:
                break
        if not records:
            raise empty_file(self.label)
        return records

    @cached_property
    def columns(self) -> list[str]:
        if self.stated_columns is not None:
            return self.stated_columns
        return list({key: None for row in self.sample if type(row) is dict for key in row})

    def records(self) -> Iterator[Any]:
        return (record for chunk in self.chunks() for record in chunk.load())

    def place(self, row: int) -> str:
        """Where a user finds a record, such as "line 7". It takes a pass over those before it."""
        for chunk in takewhile(lambda chunk: chunk.start <= row, self.chunks()):
            holder = chunk
        return holder.place(row - holder.start)

    def with_rows(
        self,
        rows: Rows,
    ) -> Self:
        return replace(
            self, chunks=chunks_of(rows), streams=False, narrow=None, stated_columns=None
        )

    def read_also(self, paths: Collection[str]) -> None:
        if self.narrow and paths:
            self.narrow(paths, True)
            vars(self).pop("sample", None)


def chunks_of(rows: Rows) -> Callable[[], Iterator[Chunk]]:
    return lambda: map(RecordChunk, parts_of(rows(), CHUNK_ROWS), count(0, CHUNK_ROWS))


def empty_file(label: str) -> InputError:
    return InputError(f"{label} is empty: it has no rows. Check the step that wrote it.")
