"""JSON Lines as blocks of raw bytes, which are decoded wherever they are scored."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import contains
from typing import IO, Any

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile, row_too_long, too_many_values, undecodable
from normeval.base.limits import MAX_ROW_BYTES, MAX_ROW_VALUES
from normeval.readers.formats.json_text import decoder, diagnosis
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS

_FIRST_BLOCK_BYTES = 2**16
# From here on, the fast decoder saves more time than importing it takes.
_LARGE_FILE_BYTES = 2**21
_BOM = "\ufeff".encode()
_BLANK_LINE = rb"\n[ \t\r\v\f]*(?=\n)"


@dataclass
class LineBlock:
    label: str
    # Whole lines in UTF-8, of which the first and the last are not blank.
    data: bytes
    first_line: int
    has_blank_lines: bool
    numeric: bool
    start: int
    progress: float
    is_of_large_file: bool = False
    encoding_option: str = "--encoding"

    def load(self, keys: Sequence[str] = ()) -> list[object]:
        records = self._decode_at_once()
        if records is None:
            records = [self._decode(line, number) for number, line in self._lines()]
        for key in keys:
            self._check_once_a_row(key, records)
        return records

    def place(self, row: int) -> str:
        return f"line {self._lines()[row][0]}"

    def _decode_at_once(self) -> list[object] | None:
        """The lines as one array, with a random marker between each two.

        If every second item is the marker, each line held exactly one whole value.
        """
        marker = os.urandom(8).hex()
        separator = f'\n,"{marker}",'.encode()
        data = re.sub(_BLANK_LINE, b"", self.data) if self.has_blank_lines else self.data
        joined = data.replace(b"\n", separator)
        breaks = (len(joined) - len(data)) // (len(separator) - 1)
        try:
            items: list[object] = decoder(self.numeric).decode(
                b"".join([b"[", joined, b"]"]).decode()
            )
        except (ValueError, RecursionError):
            return None
        whole = len(items) == 2 * breaks + 1 and items[1::2].count(marker) == breaks
        return items[::2] if whole else None

    def _lines(self) -> list[tuple[int, bytes]]:
        numbered = enumerate(self.data.split(b"\n"), self.first_line)
        # Files joined with `cat` have their byte-order marks in the middle.
        return [(number, line.removeprefix(_BOM)) for number, line in numbered if line.strip()]

    def _decode(self, line: bytes, number: int) -> object:
        try:
            return decoder(self.numeric).decode(line.decode())
        except UnicodeDecodeError:
            raise undecodable(f"{self.label}, line {number},", self.encoding_option) from None
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{self.label}, line {number}: {diagnosis(error)}") from None

    def _check_once_a_row(self, key: str, records: list[Any]) -> None:
        """The decoder keeps only the last of two equal keys. Counting finds the suspects."""
        quoted = json.dumps(key).encode()
        try:
            if self.data.count(quoted) <= sum(map(contains, records, repeat(key))):
                return
        except TypeError:
            pass
        as_pairs = json.JSONDecoder(object_pairs_hook=list, parse_int=str)
        for (number, line), record in zip(self._lines(), records, strict=True):
            suspect = type(record) is dict and line.count(quoted) > 1
            if suspect and [name for name, _ in as_pairs.decode(line.decode())].count(key) > 1:
                raise InputError(
                    f"{self.label}, line {number}: duplicate key '{key}'. Keep one of them."
                )


def line_blocks(file: InputFile, numeric: bool) -> Iterator[LineBlock]:
    line, start, size = 1, 0, _FIRST_BLOCK_BYTES
    is_large = file.size > _LARGE_FILE_BYTES
    with file.text() if file.encoding else file.binary() as stream:
        while data := _whole_lines(stream, size):
            if line == 1:
                data = data.removeprefix(_BOM)
            if len(data) > MAX_ROW_VALUES:
                _check_last_line(data, file.label, line + data.count(b"\n", 0, -1))
            if content := data.strip():
                first_line = line + data.count(b"\n", 0, data.index(content[:1]))
                is_regular = not re.search(rb"\n(?!\{)", content)
                blanks = 0 if is_regular else len(re.findall(_BLANK_LINE, content))
                progress = file.share_read(stream)
                yield LineBlock(
                    file.label,
                    content,
                    first_line,
                    blanks > 0,
                    numeric,
                    start,
                    progress,
                    is_large,
                    file.encoding_option,
                )
                # Twice as fast as counting them.
                breaks = len(content) - len(content.replace(b"\n", b""))
                start += breaks + 1 - blanks
                line = first_line + breaks + data.count(b"\n", data.rindex(content[-1:]))
                size = min(CHUNK_BYTES, len(data) * CHUNK_ROWS // (breaks + 1))
            else:
                line += data.count(b"\n")


def _check_last_line(data: bytes, label: str, line: int) -> None:
    """Only the last line of a block can be longer than the block was meant to be."""
    start = data.rfind(b"\n", 0, -1) + 1
    if len(data) - start - data.endswith(b"\n") > MAX_ROW_BYTES:
        raise row_too_long(label, line)
    if data.count(b",", start) > MAX_ROW_VALUES:
        raise too_many_values(label, line)


def _whole_lines(stream: IO[Any], size: int) -> bytes:
    data = stream.read(size) + stream.readline(MAX_ROW_BYTES + 2)
    if isinstance(data, str):
        return data.encode(errors="surrogatepass")
    # Old Macs end lines with a carriage return alone.
    return bytes(data if b"\n" in data else data.replace(b"\r", b"\n"))
