"""The two kinds of source: rows that are held, and a table that is streamed."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from normeval.metrics.standard import HEADLINE_METRICS
from normeval.readers.fields.columns import Columns, read_columns
from normeval.readers.fields.plans import Plan
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS, Chunk
from normeval.readers.held import Held
from normeval.readers.joining.samples import filled, spread, spread_field
from normeval.scoring.batch import Batch, Mapper, Source

if TYPE_CHECKING:
    from normeval.readers.opened import Opened

T = TypeVar("T")

# Up to here, a set of the ids' hashes is quicker than importing NumPy to sort them.
_MOST_HASHES_IN_A_SET = 2**19


def _means(scores: Counter[str]) -> dict[str, float]:
    counts = {metric: scores[f"{metric} rows"] for metric in HEADLINE_METRICS}
    return {metric: 100 * scores[metric] / rows for metric, rows in counts.items() if rows}


class HeldSource(Source):
    def __init__(self, name: str, rows: Held, samples: bool) -> None:
        super().__init__(name)
        self._rows = filled(rows) if samples else rows
        self._has_samples, self.tool_scores = samples, _means(rows.scores)
        first = next(self._parts())
        self.size_in_bytes = max(100 * len(rows), _size(first) * len(rows) // len(first.ids))

    def batches(self) -> Iterator[Batch]:
        done = 0
        for part in self._parts():
            done += len(part.ids)
            self.progress = done / len(self._rows)
            yield _sampled(part) if self._has_samples else part.batch()

    def _parts(self) -> Iterator[Columns]:
        rows = self._rows
        columns = [rows.ids, rows.predictions, rows.answers, rows.questions, *rows.fields.values()]
        unread = list(map(iter, columns))
        for start in range(0, len(rows), CHUNK_ROWS):
            ids, predictions, answers, questions, *fields = (
                list(islice(values, CHUNK_ROWS)) for values in unread
            )
            part = Columns(
                ids if rows.has_ids else rows.ids[start : start + CHUNK_ROWS],
                predictions,
                answers,
                questions or None,
                dict(zip(rows.fields, fields, strict=True)),
                rows.may_have_spans,
                self._has_samples,
            )
            yield from _bounded(part)


def _bounded(part: Columns) -> Iterator[Columns]:
    """The part, halved until each piece is small enough or is a single question."""
    rows = sum(map(len, part.predictions)) if part.has_samples else len(part.ids)
    if len(part.ids) == 1 or (rows <= CHUNK_ROWS and _size(part) <= CHUNK_BYTES):
        yield part
        return
    middle = len(part.ids) // 2
    for half in (slice(middle), slice(middle, None)):
        yield from _bounded(part.take(lambda column, half=half: column[half]))  # type: ignore[misc]


def _size(part: Columns) -> int:
    predictions: Any = (
        chain.from_iterable(part.predictions) if part.has_samples else part.predictions
    )
    texts = chain(predictions, chain.from_iterable(part.answers), part.questions or ())
    return sum(map(len, filter(None, texts)))


def _sampled(questions: Columns) -> Batch:
    """A row for each sample."""
    counts = list(map(len, questions.predictions))
    batch = Columns(
        spread(list(map(str, questions.ids)), counts),
        list(chain.from_iterable(questions.predictions)),
        spread(questions.answers, counts),
        questions.questions and spread(questions.questions, counts),
        {name: spread_field(column, counts) for name, column in questions.fields.items()},
        questions.may_have_spans,
    ).batch()
    batch.samples, batch.is_numbered = counts, isinstance(questions.ids, range)
    return batch


class StreamedSource(Source):
    """Of the rows that have passed, it keeps eight bytes for each id."""

    def __init__(self, name: str, opened: "Opened") -> None:
        super().__init__(name)
        self._opened = opened
        self.size_in_bytes = opened.file.size

    def batches(self) -> Iterator[Batch]:
        return self.map(lambda batch: batch, map)

    def map(self, work: Callable[[Batch], T], mapper: Mapper) -> Iterator[T]:
        hashes = _IdHashes()
        counts: Counter[str] = Counter()
        scores: Counter[str] = Counter()
        task = partial(_read_and_work, self._opened.plan, work, hash(__name__))
        for result, ids, noticed, own, progress in mapper(task, self._opened.table.chunks()):
            self.progress = progress
            if hashes.add(ids if isinstance(ids, array) else _hashes(ids)):
                self._check_ids(hashes)
            counts.update(noticed)
            scores.update(own)
            yield result
        self._check_ids(hashes)
        self.progress = 1.0
        self.warnings, self.tool_scores = self._opened.warnings(counts), _means(scores)

    def _check_ids(self, hashes: "_IdHashes") -> None:
        if suspects := hashes.repeated():
            self._opened.refuse_duplicates(lambda id: hash(id) in suspects)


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


def _read_and_work(
    plan: Plan, work: Callable[[Batch], T], parents_hash: int, chunk: Chunk
) -> "tuple[T, array[int] | list[str], Counter[str], dict[str, float], float]":
    columns = read_columns(plan, chunk)
    ids = columns.ids if isinstance(columns.ids, list) else []
    # Hashes cross between processes faster than texts, but only a forked worker's are the parent's.
    packed = _hashes(ids) if hash(__name__) == parents_hash else ids
    return work(columns.batch()), packed, columns.counts, columns.score_totals(), chunk.progress


def _hashes(ids: list[str]) -> "array[int]":
    return array("q", list(map(hash, ids)))
