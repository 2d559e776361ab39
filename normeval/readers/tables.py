"""What every container is turned into: a table of records, delivered in chunks that pickle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Protocol

from normeval.errors import InputError
from normeval.limits import MAX_ROW_BYTES, MAX_ROW_VALUES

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
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[Any]:
        return self.records

    def place(self, row: int) -> str:
        return f"row {self.start + row + 1}"


@dataclass
class Table:
    label: str
    container: str
    chunks: Callable[[], Iterator[Chunk]]
    # Values are spreadsheet cells: all text, with lists spelled out.
    has_cells: bool = False
    # The layout and the benchmark's policy, where the shape of the whole file tells them.
    layout: str | None = None
    policy: str | None = None
    warnings: list[str] = field(default_factory=list)
    # Warnings that matter only if their column is scored.
    column_warnings: dict[str, str] = field(default_factory=dict)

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

    def records(self) -> list[Any]:
        return [record for chunk in self.chunks() for record in chunk.load()]


def chunks_of(records: list[Any]) -> Callable[[], Iterator[Chunk]]:
    def chunks() -> Iterator[Chunk]:
        for start in range(0, len(records), CHUNK_ROWS):
            part = records[start : start + CHUNK_ROWS]
            yield Records(part, start, (start + len(part)) / len(records))

    return chunks


def empty_file(label: str) -> InputError:
    return InputError(f"{label} is empty: it has no rows. Check the step that wrote it.")


def row_too_long(label: str, line: int) -> InputError:
    return InputError(
        f"{label}, line {line}: the row is longer than the limit of {MAX_ROW_BYTES >> 20} MiB."
    )


def too_many_values(label: str, line: int) -> InputError:
    return InputError(
        f"{label}, line {line}: the row has more than the limit of {MAX_ROW_VALUES:,} values."
    )
