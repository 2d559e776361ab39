"""CSV and TSV, streamed, with the separator and the header found by their column names."""

import csv
from collections.abc import Container, Iterator
from io import StringIO
from operator import itemgetter
from typing import IO, NamedTuple

from normeval.base.errors import InputError
from normeval.base.headers import HEADER_ROWS, column_names, header_rank
from normeval.base.input_files import InputFile, row_too_long, too_many_values
from normeval.base.limits import MAX_ROW_BYTES, MAX_ROW_VALUES

_MOST_LINES_KEPT = 2000
_HEAD_CHARACTERS = 2**17


class Dialect(NamedTuple):
    separator: str
    # The last line of the header, whose names may hold line breaks.
    header_line: int
    header: list[str]
    # How many of the header's names are known ones.
    known_names: int
    spaced: bool
    quoted: bool = True


def find_dialect(file: InputFile, known: Container[str], separators: str) -> Dialect:
    """The line and separator that give the likeliest header. Ties go to the first of each."""
    with file.text() as text:
        lines = StringIO(text.read(_HEAD_CHARACTERS - 1)).readlines()[:HEADER_ROWS] or [""]
    candidates = []
    for top, line in enumerate(lines):
        for separator in separators:
            reader = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True)
            cells = next(reader)
            bare = line.rstrip(separator + " \n")
            spaced = 0 < bare.count(separator) == bare.count(separator + " ")
            rank = header_rank(cells, known)
            dialect = Dialect(
                separator, top + reader.line_num, column_names(cells), rank[0], spaced
            )
            candidates.append((rank, dialect))
    return max(candidates, key=itemgetter(0))[1]


class Lines:
    """The lines below the header. It keeps the first of the current row, and limits its size."""

    def __init__(self, text: IO[str], label: str, dialect: Dialect) -> None:
        self._text, self.label, self._separator = text, label, dialect.separator
        self._dialect = dialect
        for _ in range(dialect.header_line):
            text.readline(_HEAD_CHARACTERS)
        self.first = dialect.header_line + 1
        self.row: list[str] = []
        self.size = self._count = 0
        # The host's limit on a cell's size, while it is lifted for a long row.
        self._hosts_limit: int | None = None

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(MAX_ROW_BYTES + 1):
            self.size += len(line) if line.isascii() else len(line.encode(errors="replace"))
            if self.size > MAX_ROW_BYTES:
                raise row_too_long(self.label, self.first)
            if len(line) > MAX_ROW_VALUES and line.count(self._separator) > MAX_ROW_VALUES:
                raise too_many_values(self.label, self.first)
            if self._hosts_limit is None and self.size > csv.field_size_limit():
                self._hosts_limit = csv.field_size_limit(MAX_ROW_BYTES)
            self._count += 1
            if self._count <= _MOST_LINES_KEPT:
                self.row.append(line)
            yield line

    def rows(self) -> Iterator[list[str]]:
        try:
            yield from self.unexplained_rows()
        except csv.Error as error:
            raise InputError(
                f"{self.label}, line {self.first}: a stray or unclosed quote ({error}). "
                "Put the whole cell in quotes and double the quotes inside it."
            ) from None

    def unexplained_rows(self) -> Iterator[list[str]]:
        reader = csv.reader(
            self,
            delimiter=self._separator,
            skipinitialspace=self._dialect.spaced,
            quoting=csv.QUOTE_MINIMAL if self._dialect.quoted else csv.QUOTE_NONE,
            strict=True,
        )
        try:
            for cells in reader:
                self._restore_limit()
                yield cells
                self.first += self._count
                self.row.clear()
                self.size = self._count = 0
        finally:
            self._restore_limit()

    def _restore_limit(self) -> None:
        """The limit holds for the whole process, so it is lifted only while one row is parsed."""
        if self._hosts_limit is not None:
            csv.field_size_limit(self._hosts_limit)
            self._hosts_limit = None


def has_literal_quotes(file: InputFile, dialect: Dialect) -> bool:
    """Text after a closing quote shows a file that was written by joining cells with tabs."""
    if dialect.separator != "\t":
        return False
    with file.text(newline="") as text:
        lines = Lines(text, file.label, dialect)
        try:
            for _ in lines.unexplained_rows():
                pass
        except csv.Error as error:
            return "expected after" in str(error) and len(lines.row) == 1
    return False
