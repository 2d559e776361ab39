"""A large JSON document, decoded an item at a time so that it is never in memory whole."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import IO, Any

from normeval.readers.formats.json_text import RepeatedKeyError, decoder
from normeval.readers.formats.spill import LongList, SpillFile, parts_of

_MAX_DEPTH = 5
_SPACE = re.compile(r"[ \t\n\r]*")


class LongMap(Mapping[str, object]):
    """An object of very many members. Looking one up takes a pass over them all."""

    def __init__(self, spill: SpillFile, members: Iterator[tuple[str, object]]) -> None:
        self._keys = LongList[str](spill=spill)
        self._values = LongList[object](spill=spill)
        seen: set[str] = set()
        for part in parts_of(members, 2000):
            self._keys.extend(key for key, _ in part)
            self._values.extend(plain(value) for _, value in part)
            seen.update(key for key, _ in part)
        if len(seen) < len(self._keys):
            raise RepeatedKeyError

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __getitem__(self, key: str) -> object:
        for name, value in self.items():
            if name == key:
                return value
        raise KeyError(key)

    def items(self) -> Any:
        return zip(self._keys, self._values, strict=True)

    def values(self) -> Any:
        return self._values


def plain(value: object) -> object:
    """The same value, with lists and dicts for its long parts."""
    if isinstance(value, LongList):
        return list(value)
    if isinstance(value, Mapping):
        return {key: plain(member) for key, member in value.items()}
    return value


def decode_long(
    text: IO[str], unique_keys: bool, window: int = 2**20, most_members: int = 50_000
) -> object:
    """Faults are not explained: the plain decoder does that.

    An array that does not end within `window` characters becomes a `LongList`. Such an object
    becomes a `LongMap` if it has `most_members` or more.
    """
    reader = _StreamDecoder(text, unique_keys, window, most_members)
    document = reader.value(_MAX_DEPTH)
    if reader.peek():
        raise ValueError("Extra data")
    return document


class _StreamDecoder:
    def __init__(self, text: IO[str], unique_keys: bool, window: int, most_members: int) -> None:
        self._window, self._most_members = window, most_members
        self._text, self._buffer, self._at, self._is_at_end = text, "", 0, False
        self._decode = decoder(unique_keys=unique_keys).raw_decode
        self._spill = SpillFile(room=0)

    def peek(self) -> str:
        """The next character that is no space, with a window's worth of text read after it."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._is_at_end or len(self._buffer) - self._at > self._window:
                return self._buffer[self._at : self._at + 1]
            self._read(self._window)

    def value(self, depth: int) -> object:
        """Long arrays and objects are taken apart, down to `depth`."""
        first = self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
                # A number may go on past the buffer, as `1e` does in `1e+5`.
                if self._is_at_end or end + 2 < len(self._buffer):
                    self._at = end
                    return value
            except ValueError:
                if self._is_at_end:
                    raise
            if depth and first == "[":
                return LongList((self.value(0) for _ in self._items("]")), self._spill)
            if depth and first == "{":
                return self._object(self._member(depth - 1) for _ in self._items("}"))
            self._read(len(self._buffer))

    def _read(self, size: int) -> None:
        more = self._text.read(size)
        self._buffer, self._at, self._is_at_end = self._buffer[self._at :] + more, 0, not more

    def _take(self, allowed: str) -> str:
        if not (mark := self.peek()) or mark not in allowed:
            raise ValueError(f"Expecting one of {allowed}")
        self._at += 1
        return mark

    def _items(self, closing: str) -> Iterator[None]:
        """Pauses before each item of an array or object."""
        self._take("[{")
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def _member(self, depth: int) -> tuple[str, object]:
        if self.peek() != '"':
            raise ValueError("Expecting a key")
        key = str(self.value(0))
        self._take(":")
        return key, self.value(depth)

    def _object(self, members: Iterator[tuple[str, object]]) -> Mapping[str, object]:
        first = list(islice(members, self._most_members))
        if len(first) == self._most_members:
            return LongMap(self._spill, chain(first, members))
        if len(record := dict(first)) < len(first):
            raise RepeatedKeyError
        return record
