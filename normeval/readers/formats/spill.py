"""Long lists, whose first values stay in memory while the rest go to a temporary file."""

import os
import pickle
import sys
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from threading import Lock
from typing import IO, Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Some tens of megabytes, where the values are short answers.
_VALUES_IN_MEMORY = 200_000
_PART_VALUES = 2000


class _Extent(NamedTuple):
    """Where a pickled part of a list is in the file."""

    start: int
    size: int


class SpillFile:
    """Stores the parts of several lists. The file is made once `room` values are in memory."""

    def __init__(self, room: int = _VALUES_IN_MEMORY) -> None:
        self._room = room
        self._file: IO[bytes] | None = None
        self._lock = Lock()

    def store(self, values: list[T]) -> list[T] | _Extent:
        self._room -= len(values)
        if self._room >= 0:
            return values
        with self._lock:
            if not self._file:
                self._file = tempfile.TemporaryFile(prefix="normeval-")  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, os.SEEK_END)
            size = self._file.write(pickle.dumps(values))
            self._file.flush()
        return _Extent(start, size)

    def load(self, part: list[T] | _Extent) -> list[T]:
        if isinstance(part, list):
            return part
        assert self._file
        with self._lock:
            self._file.seek(part.start)
            values: list[T] = pickle.loads(self._file.read(part.size))
        return values


class LongList(Generic[T]):
    """Values that are read in order. Without a spill file, all stay in memory."""

    def __init__(self, values: Iterable[T] = (), spill: SpillFile | None = None) -> None:
        self.spill = spill or SpillFile(room=sys.maxsize)
        self._parts: list[list[T] | _Extent] = []
        self._length = 0
        self.extend(values)

    def extend(self, values: Iterable[T]) -> None:
        for part in parts_of(values, _PART_VALUES):
            self._parts.append(self.spill.store(part))
            self._length += len(part)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.spill.load(part) for part in self._parts)

    def tolist(self) -> list[T]:
        return list(self)

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


def parts_of(values: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(values)
    return iter(lambda: list(islice(rest, size)), [])
