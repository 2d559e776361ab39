"""Parquet files, streamed."""

from collections.abc import Iterator

from normeval.errors import InputError
from normeval.readers.files import InputFile, missing_extra
from normeval.readers.tables import CHUNK_ROWS, Records


def parquet_chunks(file: InputFile) -> Iterator[Records]:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra(file.label, "pyarrow", "parquet") from None
    with file.binary() as stream:
        try:
            parquet, start = ParquetFile(stream, pre_buffer=False), 0
            for batch in parquet.iter_batches(CHUNK_ROWS, use_threads=False):
                if records := batch.to_pylist():
                    end = start + len(records)
                    yield Records(records, start, end / max(end, parquet.metadata.num_rows))
                    start = end
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(
                f"{file.label} is not readable Parquet: {' '.join(str(error).split())}"
            ) from None
