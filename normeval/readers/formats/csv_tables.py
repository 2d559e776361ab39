"""CSV and TSV as a table, streamed."""

from collections.abc import Iterator
from dataclasses import replace

from normeval.base.delimited import Dialect, Lines, has_literal_quotes
from normeval.base.errors import InputError, counted
from normeval.base.headers import is_blank, repeats_header
from normeval.base.input_files import InputFile
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS, Grid, Table


def delimited_table(file: InputFile, dialect: Dialect) -> Table:
    container = "TSV" if dialect.separator == "\t" else "CSV"
    if has_literal_quotes(file, dialect):
        dialect, container = dialect._replace(quoted=False), "TSV without quoting"
    if dialect.header_line > 1:
        container += f", header on line {dialect.header_line}"
    warnings: list[str] = []
    return Table(
        file.label,
        container,
        lambda: _grids(file, dialect, warnings),
        streams=True,
        has_cells=True,
        warnings=warnings,
    )


def _grids(file: InputFile, dialect: Dialect, warnings: list[str]) -> Iterator[Grid]:
    with file.text(newline="") as text:
        grid, size = Grid(dialect.header, [], [], "line", 0, 1.0), 0
        lines = Lines(text, file.label, dialect)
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


def _rows(lines: Lines, label: str, dialect: Dialect, warnings: list[str]) -> Iterator[list[str]]:
    width = len(dialect.header)
    doubts: dict[str, str] = {}
    for cells in lines.rows():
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
