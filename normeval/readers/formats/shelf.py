"""Room for long columns: memory for the first values, and a temporary file for the rest."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from threading import Lock
from typing import IO, Any

# Some tens of megabytes, where the values are short answers.
_VALUES_IN_MEMORY = 200_000
_PART_VALUES = 2000

# The values themselves, or where their pickle starts and how long it is.
_Part = list[Any] | tuple[int, int]


class Shelf:
    """Shared by the columns of one file."""

    def __init__(self, room: int | None = None) -> None:
        self._room = _VALUES_IN_MEMORY if room is None else room
        self._file: IO[bytes] | None = None
        self._lock = Lock()

    def put(self, values: list[Any]) -> _Part:
        self._room -= len(values)
        if self._room >= 0:
            return values
        import pickle
        import tempfile
        import weakref

        with self._lock:
            if not self._file:
                self._file = tempfile.TemporaryFile(prefix="normeval-")  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            place = self._file.seek(0, os.SEEK_END), self._file.write(pickle.dumps(values))
            self._file.flush()
        return place

    def get(self, part: _Part) -> list[Any]:
        if isinstance(part, list):
            return part
        import pickle

        assert self._file
        with self._lock:
            self._file.seek(part[0])
            values: list[Any] = pickle.loads(self._file.read(part[1]))
        return values


class LongList:
    """Values on a shelf, which are read in order."""

    def __init__(self, shelf: Shelf, values: Iterable[Any] = ()) -> None:
        self.shelf = shelf
        self.parts: list[_Part] = []
        self._length = 0
        self.extend(values)

    def extend(self, values: Iterable[Any]) -> None:
        for part in parts_of(values, _PART_VALUES):
            self.parts.append(self.shelf.put(part))
            self._length += len(part)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(self.shelf.get, self.parts))

    def tolist(self) -> list[Any]:
        return list(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def parts_of(values: Iterable[Any], size: int) -> Iterator[list[Any]]:
    rest = iter(values)
    return iter(lambda: list(islice(rest, size)), [])
