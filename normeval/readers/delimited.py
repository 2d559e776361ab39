"""CSV and TSV, streamed, with the separator and the header found by their column names."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from operator import itemgetter
from typing import IO, Any, NamedTuple

from normeval.errors import InputError, counted
from normeval.limits import MAX_ROW_BYTES, MAX_ROW_VALUES
from normeval.readers.files import InputFile
from normeval.readers.grids import (
    HEADER_ROWS,
    Grid,
    column_names,
    header_rank,
    is_blank,
    repeats_header,
)
from normeval.readers.tables import CHUNK_BYTES, CHUNK_ROWS, Table, row_too_long, too_many_values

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

    def reader(self, lines: Iterator[str]) -> Any:
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=True,
        )


def find_dialect(file: InputFile, known: set[str], separators: str) -> Dialect:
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


def delimited_table(file: InputFile, dialect: Dialect) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    container = "TSV" if dialect.separator == "\t" else "CSV"
    if container == "TSV" and _has_literal_quotes(file, dialect):
        dialect, container = dialect._replace(quoted=False), "TSV without quoting"
    if dialect.header_line > 1:
        container += f", header on line {dialect.header_line}"
    warnings: list[str] = []
    return Table(
        file.label,
        container,
        lambda: _grids(file, dialect, warnings),
        has_cells=True,
        warnings=warnings,
    )


class _Lines:
    """The lines below the header. It keeps the first of the current row, and limits its size."""

    def __init__(self, text: IO[str], label: str, dialect: Dialect) -> None:
        self._text, self._label, self._separator = text, label, dialect.separator
        for _ in range(dialect.header_line):
            text.readline(_HEAD_CHARACTERS)
        self.first = dialect.header_line + 1
        self.row: list[str] = []
        self.size = self._count = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(MAX_ROW_BYTES + 1):
            self.size += len(line) if line.isascii() else len(line.encode(errors="replace"))
            if self.size > MAX_ROW_BYTES:
                raise row_too_long(self._label, self.first)
            if len(line) > MAX_ROW_VALUES and line.count(self._separator) > MAX_ROW_VALUES:
                raise too_many_values(self._label, self.first)
            self._count += 1
            if self._count <= CHUNK_ROWS:
                self.row.append(line)
            yield line

    def next_row(self) -> None:
        self.first += self._count
        self.row.clear()
        self.size = self._count = 0


def _has_literal_quotes(file: InputFile, dialect: Dialect) -> bool:
    """Text after a closing quote shows a file that was written by joining cells with tabs."""
    with file.text(newline="") as text:
        lines = _Lines(text, file.label, dialect)
        try:
            for _ in dialect.reader(iter(lines)):
                lines.next_row()
        except csv.Error as error:
            return "expected after" in str(error) and len(lines.row) == 1
    return False


def _grids(file: InputFile, dialect: Dialect, warnings: list[str]) -> Iterator[Grid]:
    with file.text(newline="") as text:
        grid, size = Grid(dialect.header, [], [], "line", 0, 1.0), 0
        lines = _Lines(text, file.label, dialect)
        for cells in _rows(lines, file.label, dialect, warnings):
            grid.cells.append(cells)
            grid.numbers.append(lines.first)
            size += lines.size
            if len(grid.cells) == CHUNK_ROWS or size > CHUNK_BYTES:
                yield replace(grid, progress=file.share_read(text))
                start, size = grid.start + len(grid.cells), 0
                grid = replace(grid, cells=[], numbers=[], start=start)
        if grid.cells:
            yield grid


def _rows(lines: _Lines, label: str, dialect: Dialect, warnings: list[str]) -> Iterator[list[str]]:
    width = len(dialect.header)
    doubts: dict[str, str] = {}
    try:
        for cells in dialect.reader(iter(lines)):
            if len(lines.row) > 1 and _each_looks_like_a_row(lines.row, dialect):
                doubt = "one quoted cell spans lines that look like rows. Is its quote a stray one?"
                doubts.setdefault(doubt, f"{label}, line {lines.first}: {doubt}")
            # A lone empty cell is written as "", unlike a blank line.
            if not is_blank(cells) or (width == 1 and lines.row[0].startswith('"')):
                if problem := _problem(cells, dialect.header):
                    raise InputError(f"{label}, line {lines.first}: {problem}")
                yield cells
            elif len(cells) == width == 2:
                doubt = "rows of empty cells were skipped. To score them, add an id column."
                doubts.setdefault(doubt, f"{label}, line {lines.first}: {doubt}")
            lines.next_row()
    except csv.Error as error:
        raise InputError(
            f"{label}, line {lines.first}: a stray or unclosed quote ({error}). "
            "Put the whole cell in quotes and double the quotes inside it."
        ) from None
    warnings[:] = doubts.values()


def _each_looks_like_a_row(lines: list[str], dialect: Dialect) -> bool:
    separators = len(dialect.header) - 1
    return separators > 0 and all(line.count(dialect.separator) == separators for line in lines)


def _problem(cells: list[str], header: list[str]) -> str | None:
    width = len(header)
    if len(cells) < width:
        cure = "Is the row cut short, or is there a stray quote or line break?"
        if cells[0].startswith("```"):
            cure = "Remove the Markdown code fence."
    elif len(cells) > width and not is_blank(cells[width:]):
        cure = "Put quotes around a cell that holds the separator."
    elif repeats_header(cells, header):
        return "the header is repeated. Remove this line."
    else:
        return None
    return f"{counted(len(cells), 'cell')} under a header of {width}. {cure}"
