"""Parquet files, streamed. Only the columns that are needed are read."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile, missing_extra
from normeval.readers.formats.names import could_be_read
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS, RecordChunk, Table
from normeval.readers.options import ReadOptions

# A column that nothing asks for is looked at only if its values are this short.
_LIGHT_BYTES = 500
# The size that a file states may be far too low, since it stores a repeated value once.
_MOST_ROWS_AT_ONCE = 128


def parquet_table(file: InputFile, options: ReadOptions) -> Table:
    try:
        import pyarrow  # noqa: F401
    except ImportError:
        raise missing_extra(file.label, "pyarrow", "parquet") from None
    reader = _ParquetReader(file, options)
    names = list(dict.fromkeys(reader.tops.values()))
    return Table(
        file.label,
        "Parquet",
        reader.chunks,
        streams=True,
        narrow=reader.narrow,
        stated_columns=names,
    )


class _ParquetReader:
    """A leaf is a column, or a field inside one, by its dotted path."""

    def __init__(self, file: InputFile, options: ReadOptions) -> None:
        self._file = file
        with self._open() as (parquet, _):
            names, metadata = set(parquet.schema_arrow.names), parquet.metadata
            groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
            self.tops: dict[str, str] = {}
            legible: set[str] = set()
            self._row_bytes: dict[str, float] = {}
            for number, leaf in enumerate(map(parquet.schema.column, range(metadata.num_columns))):
                ends = [dot.start() for dot in re.finditer(r"\.|\Z", leaf.path)]
                top = max((leaf.path[:end] for end in ends if leaf.path[:end] in names), key=len)
                size = sum(group.column(number).total_uncompressed_size for group in groups)
                self.tops[leaf.path] = top
                self._row_bytes[leaf.path] = size / max(1, metadata.num_rows)
                if _is_text_or_number(leaf):
                    legible.add(leaf.path)
        light = {leaf for leaf in legible if self._row_bytes[leaf] < _LIGHT_BYTES}
        # --rows takes the rows before it is known which fields they need.
        unasked = legible if options.selection else light
        self._chosen = [
            leaf
            for leaf, top in self.tops.items()
            if leaf in unasked or could_be_read(options, top)
        ]

    def narrow(self, paths: Collection[str], keep: bool) -> None:
        starts = tuple(f"{path}." for path in paths)
        kept = self._chosen if keep else ()
        self._chosen = [leaf for leaf in self.tops if f"{leaf}.".startswith(starts) or leaf in kept]

    def chunks(self) -> Iterator[RecordChunk]:
        with self._open() as (parquet, stream):
            row_bytes = int(sum(map(self._row_bytes.__getitem__, self._chosen))) + 1
            rows = max(1, min(_MOST_ROWS_AT_ONCE, CHUNK_BYTES // row_bytes))
            batches = parquet.iter_batches(rows, columns=self._chosen, use_threads=False)
            start = 0
            for records in _in_chunks(batches):
                self._file.check_unchanged(stream)
                end = start + len(records)
                yield RecordChunk(records, start, end / max(end, parquet.metadata.num_rows))
                start = end

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, Any]]:
        from pyarrow import ArrowException, OSFile
        from pyarrow.parquet import ParquetFile

        with self._file.binary() as stream, OSFile(str(self._file.path)) as native:
            # Through a Python stream, each page would be copied once more.
            source = stream if self._file.compressed else native
            try:
                yield ParquetFile(source, pre_buffer=False, buffer_size=CHUNK_BYTES), stream
            except InputError:
                raise
            except (ArrowException, OSError, ValueError, OverflowError) as error:
                raise InputError(
                    f"{self._file.label} is not readable Parquet: {' '.join(str(error).split())}"
                ) from None


def _is_text_or_number(leaf: Any) -> bool:
    kind = leaf.logical_type.type
    is_number = leaf.physical_type in ("BOOLEAN", "INT32", "INT64", "FLOAT", "DOUBLE")
    return kind in ("STRING", "INT", "FLOAT16") or (kind == "NONE" and is_number)


def _in_chunks(batches: Iterator[Any]) -> Iterator[list[object]]:
    from pyarrow import default_memory_pool

    rows = size = number = 0

    def chunk_of(piece: Any) -> int:
        nonlocal rows, size, number
        rows, size = rows + len(piece), size + piece.nbytes
        if rows > CHUNK_ROWS or size > CHUNK_BYTES:
            rows, size, number = len(piece), piece.nbytes, number + 1
        return number

    pieces = (piece for batch in batches if len(batch) for piece in _halved(batch))
    for _, group in groupby(pieces, chunk_of):
        records = _records(list(group))
        default_memory_pool().release_unused()  # Or the pages that are done with stay resident.
        yield records


def _halved(batch: Any) -> Iterator[Any]:
    if len(batch) == 1 or batch.nbytes <= CHUNK_BYTES:
        yield batch
    else:
        yield from _halved(batch.slice(0, len(batch) // 2))
        yield from _halved(batch.slice(len(batch) // 2))


def _records(batches: list[Any]) -> list[object]:
    import pyarrow

    table = pyarrow.Table.from_batches(batches)
    if not table.num_columns:
        return [{} for batch in batches for _ in range(len(batch))]
    # By way of its shortest spelling, a float32 1.1 stays 1.1. Python's times have no nanoseconds.
    for floats in (pyarrow.string(), pyarrow.float64()):
        kinds = [_retyped(field.type, floats) for field in batches[0].schema]
        if kinds != table.schema.types:
            table = table.cast(pyarrow.schema(zip(table.column_names, kinds, strict=True)))
    records: list[Any] = table.to_pylist()
    for field in table.schema:
        if "halffloat" in str(field.type):
            for record in records:
                record[field.name] = _shortest_halves(record[field.name], field.type)
    return records


def _shortest_halves(value: Any, kind: Any) -> object:
    """Arrow spells a float16 with all the digits of a double, so NumPy does it."""
    import numpy
    from pyarrow import types

    if value is None:
        return None
    if types.is_struct(kind):
        return {field.name: _shortest_halves(value[field.name], field.type) for field in kind}
    if type(value) is list and hasattr(kind, "value_type"):
        return [_shortest_halves(item, kind.value_type) for item in value]
    return float(str(numpy.float16(value))) if types.is_float16(kind) else value


def _retyped(kind: Any, floats: Any) -> Any:
    import pyarrow
    from pyarrow import types

    if types.is_struct(kind):
        return pyarrow.struct([field.with_type(_retyped(field.type, floats)) for field in kind])
    if types.is_list(kind) or types.is_large_list(kind):
        items = kind.value_field.with_type(_retyped(kind.value_type, floats))
        return pyarrow.list_(items) if types.is_list(kind) else pyarrow.large_list(items)
    if types.is_fixed_size_list(kind):
        items = kind.value_field.with_type(_retyped(kind.value_type, floats))
        return pyarrow.list_(items, kind.list_size)
    if getattr(kind, "unit", None) == "ns":
        return pyarrow.string()
    return floats if types.is_float32(kind) else kind
