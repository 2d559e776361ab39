"""The two kinds of source: rows that are buffered, and a file that is streamed."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import TypeVar

from normeval.readers.fields.batches import read_batch
from normeval.readers.fields.notices import Notices
from normeval.readers.fields.paths import FieldPaths
from normeval.readers.formats.table import Chunk
from normeval.readers.joining.buffered import BufferedRows, text_size
from normeval.readers.joining.grouping import fill_missing_samples
from normeval.readers.joining.matching import Disagreements
from normeval.readers.recognition import RecognisedFile
from normeval.scoring.batch import Batch, Mapper, Origin, Source

T = TypeVar("T")

# Up to here, a set of the ids' hashes is quicker than importing NumPy to sort them.
_MOST_HASHES_IN_A_SET = 2**17


class BufferedSource(Source):
    def __init__(
        self,
        name: str,
        rows: BufferedRows,
        has_samples: bool,
        warnings: Sequence[str],
        origin: Origin | None = None,
        disagreements: Mapping[str, Disagreements] | None = None,
    ) -> None:
        super().__init__(name, origin)
        self._rows = fill_missing_samples(rows) if has_samples else rows
        self._has_samples = has_samples
        # By column, where the files that were joined have different values.
        self.disagreements = disagreements or {}
        self.warnings = list(warnings)
        first = next(self._rows.batches(has_samples))
        size = text_size(first.predictions, first.answers, first.questions or ())
        self.size_in_bytes = max(100 * len(rows), size * len(rows) // len(first.samples or first))

    def batches(self) -> Iterator[Batch]:
        questions = 0
        for batch in self._rows.batches(self._has_samples):
            questions += len(batch.samples or batch)
            self.progress = questions / len(self._rows)
            yield batch


class StreamedSource(Source):
    """Of the rows that have passed, it keeps eight bytes for each id."""

    def __init__(self, name: str, file: RecognisedFile, origin: Origin) -> None:
        super().__init__(name, origin)
        self._file = file
        self.size_in_bytes = file.input.size

    def batches(self) -> Iterator[Batch]:
        return self.map(lambda batch: batch, map)

    def map(self, work: Callable[[Batch], T], mapper: Mapper) -> Iterator[T]:
        hashes = _IdHashes()
        counts: Counter[str] = Counter()
        task = partial(_read_and_work, self._file.paths, work, hash(__name__))
        for result, ids, notices, progress in mapper(task, self._file.table.chunks()):
            self.progress = progress
            if hashes.add(ids if isinstance(ids, array) else _hashes(ids)):
                self._check_ids(hashes)
            counts.update(notices.counts)
            yield result
        self._check_ids(hashes)
        self.progress = 1.0
        self.warnings = self._file.warnings(counts)

    def _check_ids(self, hashes: "_IdHashes") -> None:
        if suspects := hashes.repeated():
            self._file.refuse_duplicates(lambda id: hash(id) in suspects)


def _read_and_work(
    paths: FieldPaths, work: Callable[[Batch], T], parents_hash: int, chunk: Chunk
) -> "tuple[T, array[int] | list[str], Notices, float]":
    batch, notices = read_batch(paths, chunk)
    ids = batch.ids if isinstance(batch.ids, list) else []
    # Hashes cross between processes faster than texts, but only a forked worker's are the parent's.
    packed = _hashes(ids) if hash(__name__) == parents_hash else ids
    return work(batch), packed, notices, chunk.progress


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
            import_module("numpy")  # Now, while the workers are busy, and not after them.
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


def _hashes(ids: list[str]) -> "array[int]":
    return array("q", list(map(hash, ids)))
