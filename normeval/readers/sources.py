"""The two kinds of source: rows held in memory, and a table that is streamed."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from operator import itemgetter
from typing import TypeVar

from normeval.errors import InputError, excerpt
from normeval.readers.columns import Columns, read_columns, warnings_for
from normeval.readers.plans import Plan
from normeval.readers.tables import CHUNK_ROWS, Chunk, Table
from normeval.scoring.examples import Batch, Mapper, Source

T = TypeVar("T")

_USUAL_ROW_BYTES = 100
# Up to here, a set of the ids' hashes is quicker than importing NumPy to sort them.
_MOST_HASHES_IN_A_SET = 2**19


class HeldSource(Source):
    def __init__(self, name: str, columns: Columns) -> None:
        super().__init__(name)
        self._columns = columns
        self.size_in_bytes = len(columns.ids) * _USUAL_ROW_BYTES

    def batches(self) -> Iterator[Batch]:
        ids = self._columns.ids
        for start in range(0, len(ids), CHUNK_ROWS):
            rows = slice(start, start + CHUNK_ROWS)
            self.progress = min(1.0, rows.stop / len(ids))
            yield self._columns.take(itemgetter(rows), ids[rows]).batch()


class StreamedSource(Source):
    """Of the rows that have passed, it keeps eight bytes for each id."""

    def __init__(self, name: str, table: Table, plan: Plan, size_in_bytes: int) -> None:
        super().__init__(name)
        self._table, self._plan = table, plan
        self.size_in_bytes = size_in_bytes

    def batches(self) -> Iterator[Batch]:
        return self.map(lambda batch: batch, map)

    def map(self, work: Callable[[Batch], T], mapper: Mapper) -> Iterator[T]:
        hashes = _IdHashes()
        counts: Counter[str] = Counter()
        task = partial(_read_and_work, self._plan, work, hash(__name__))
        for result, ids, noticed, progress in mapper(task, self._table.chunks()):
            self.progress = progress
            if hashes.add(ids if isinstance(ids, array) else _hashes(ids)):
                self._check_ids(hashes)
            counts += noticed
            yield result
        self._check_ids(hashes)
        self.progress = 1.0
        self.warnings = table_warnings(self._table, self._plan, counts)

    def _check_ids(self, hashes: "_IdHashes") -> None:
        if suspects := hashes.repeated():
            refuse_duplicates(self._table, self._plan, lambda id: hash(id) in suspects)


class _IdHashes:
    """Finds ids that may be duplicates: at once among the first ones, and later by sorting."""

    def __init__(self) -> None:
        self._all = array("q")
        self._first: set[int] = set()

    def add(self, hashes: "array[int]") -> bool:
        """Whether a hash is now known to repeat."""
        self._all += hashes
        if len(self._all) > _MOST_HASHES_IN_A_SET:
            self._first.clear()
            return False
        expected = len(self._first) + len(hashes)
        self._first.update(hashes)
        return len(self._first) < expected

    def repeated(self) -> set[int]:
        if len(self._first) == len(self._all):
            return set()
        import numpy

        ordered = numpy.frombuffer(self._all, numpy.int64)
        ordered.sort()
        return set(ordered[1:][ordered[1:] == ordered[:-1]][:_MOST_HASHES_IN_A_SET].tolist())


def read_whole(table: Table, plan: Plan) -> Columns:
    parts = map(partial(read_columns, plan), table.chunks())
    whole = next(parts)
    for part in parts:
        whole.extend(part)
    return whole


def table_warnings(table: Table, plan: Plan, counts: Counter[str]) -> list[str]:
    scored = [path.name for path in (plan.prediction, plan.gold) if path]
    doubts = [table.column_warnings[name] for name in scored if name in table.column_warnings]
    return [*table.warnings, *doubts, *warnings_for(table.label, counts)]


def refuse_duplicates(
    table: Table, plan: Plan, is_suspect: Callable[[str], bool], rows: Iterable[int] | None = None
) -> None:
    """Read the table again, to name the first id that two of its `rows` have."""
    among = None if rows is None else set(rows)
    seen: dict[str, int] = {}
    for chunk in table.chunks():
        for row, id in enumerate(map(str, read_columns(plan, chunk).ids), chunk.start):
            is_counted = is_suspect(id) and (among is None or row in among)
            if is_counted and (first := seen.setdefault(id, row)) != row:
                raise InputError(
                    f"{table.label}, {_place(table, row)}: duplicate id {excerpt(id)}, first seen "
                    f"at {_place(table, first)}. Keep one row for each id, or name the column "
                    "of unique ids with --id-field."
                )


def _place(table: Table, row: int) -> str:
    for chunk in takewhile(lambda chunk: chunk.start <= row, table.chunks()):
        holder = chunk
    return holder.place(row - holder.start)


def _read_and_work(
    plan: Plan, work: Callable[[Batch], T], parents_hash: int, chunk: Chunk
) -> "tuple[T, array[int] | list[str], Counter[str], float]":
    columns = read_columns(plan, chunk)
    ids = columns.ids if isinstance(columns.ids, list) else []
    # Hashes cross between processes faster than texts, but only a forked worker's are the parent's.
    packed = _hashes(ids) if hash(__name__) == parents_hash else ids
    return work(columns.batch()), packed, columns.counts, chunk.progress


def _hashes(ids: list[str]) -> "array[int]":
    return array("q", list(map(hash, ids)))
