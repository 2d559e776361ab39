"""CSV, TSV and Excel workbooks: rows of text cells under a header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from zipfile import ZipFile

from normeval.base.delimited import Dialect, Lines, has_literal_quotes
from normeval.base.errors import InputError, counted, suggest
from normeval.base.headers import (
    HEADER_ROWS,
    column_names,
    header_rank,
    is_blank,
    is_summary,
    repeats_header,
)
from normeval.base.input_files import InputFile, missing_extra
from normeval.base.limits import MAX_WORKBOOK_CELLS
from normeval.readers.formats.names import listing
from normeval.readers.formats.table import CHUNK_BYTES, CHUNK_ROWS, Table, empty_file

# A sheet is loaded as a full rectangle, so one far cell could take all memory.
_FILLED_CELL = rb'[<:]c (?:[^<>]*? )?r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>'


@dataclass
class CellChunk:
    """Rows of cells, from CSV or a spreadsheet, under their header."""

    header: list[str]
    cells: list[list[str]]
    numbers: list[int]
    unit: str
    start: int
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[object]:
        return list(map(dict, map(zip, repeat(self.header), self.cells)))

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"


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
        lambda: _cell_chunks(file, dialect, warnings),
        streams=True,
        has_cells=True,
        warnings=warnings,
    )


def _cell_chunks(file: InputFile, dialect: Dialect, warnings: list[str]) -> Iterator[CellChunk]:
    with file.text(newline="") as text:
        chunk, size = CellChunk(dialect.header, [], [], "line", 0, 1.0), 0
        lines = Lines(text, file.label, dialect)
        for cells in _rows(lines, file.label, dialect, warnings):
            chunk.cells.append(cells)
            chunk.numbers.append(lines.first)
            size += lines.size
            if len(chunk.cells) == CHUNK_ROWS or size > CHUNK_BYTES:
                yield replace(chunk, progress=file.share_read(text))
                start, size = chunk.start + len(chunk.cells), 0
                chunk = replace(chunk, cells=[], numbers=[], start=start)
    if chunk.cells:
        yield chunk


def _rows(lines: Lines, label: str, dialect: Dialect, warnings: list[str]) -> Iterator[list[str]]:
    width = len(dialect.header)
    # Each warning is given once, with the first line that it applies to.
    by_text: dict[str, str] = {}
    last: tuple[list[str], int] = [], 0
    for cells in lines.rows():
        if len(lines.row) > 1 and _each_looks_like_a_row(lines.row, dialect):
            text = "one quoted cell spans lines that look like rows. Is its quote a stray one?"
            by_text.setdefault(text, f"{label}, line {lines.first}: {text}")
        # A lone empty cell is written as "", unlike a blank line.
        if not is_blank(cells) or (width == 1 and lines.row[0].startswith('"')):
            if problem := _problem(cells, dialect.header):
                raise InputError(f"{label}, line {lines.first}: {problem}")
            last = cells, lines.first
            yield cells
        elif len(cells) == width == 2:
            text = "rows of empty cells were skipped. To score them, add an id column."
            by_text.setdefault(text, f"{label}, line {lines.first}: {text}")
    _refuse_summary(last[0][:width], f"{label}, line {last[1]}")
    warnings[:] = by_text.values()


def _refuse_summary(last_row: list[str], place: str) -> None:
    if is_summary(last_row):
        raise InputError(
            f"{place}: this looks like a row of totals. Remove it or, if it is a question, "
            "move it up."
        )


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


def workbook_table(file: InputFile, known: set[str], wanted: str | None) -> Table:
    """The sheet named `wanted`, or else the only one with a header of known names."""
    sheets = _sheets(file)
    if wanted in sheets:
        sheets = {str(wanted): sheets[str(wanted)]}
    headers = {name: _find_header(rows, known) for name, rows in sheets.items() if rows}
    if not headers:
        raise empty_file(file.label)
    best = max(matches for matches, _ in headers.values())
    names = [name for name, (matches, _) in headers.items() if matches >= min(best, 2)]
    if len(names) > 1:
        cure = suggest(wanted, names) if wanted else "Choose one with --rows SHEET."
        raise InputError(f"{file.label}: the sheets {listing(names)} could hold the rows. {cure}")
    [name] = names
    _, header_row = headers[name]
    table = _sheet_table(file.label, name, sheets[name], header_row)
    return replace(table, is_selected=name == wanted)


def _sheets(file: InputFile) -> dict[str, Sequence[Sequence[object]]]:
    try:
        from python_calamine import CalamineWorkbook
    except ImportError:
        raise missing_extra(file.label, "python-calamine", "xlsx") from None
    with file.binary() as stream:
        try:
            _check_size(file, ZipFile(stream))
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
            return {
                name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
        except (InputError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in the library is no Exception.
            raise InputError(
                f"{file.label} is not a readable workbook ({error}). Save it again as .xlsx or CSV."
            ) from None


def _check_size(file: InputFile, archive: ZipFile) -> None:
    file.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    cells = 0
    for name in archive.namelist():
        if "worksheets/" in name:
            width = height = 0
            for cell in re.finditer(_FILLED_CELL, archive.read(name)):
                column = sum((c - 64) * 26**power for power, c in enumerate(cell[1][::-1]))
                width, height = max(width, column), max(height, int(cell[2]))
            cells += width * height
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(
            f"{file.label} spans more than the limit of {MAX_WORKBOOK_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save it as CSV."
        )


def _find_header(rows: Sequence[Sequence[object]], known: set[str]) -> tuple[int, int]:
    """How many known names the header has, and its position."""
    ranks = [header_rank(list(map(_text, row)), known) for row in rows[:HEADER_ROWS]]
    return max(ranks)[0], ranks.index(max(ranks))


def _sheet_table(label: str, name: str, rows: Sequence[Sequence[object]], top: int) -> Table:
    header = column_names(list(map(_text, rows[top])))
    cells, numbers = [], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        texts = list(map(_text, row[: len(header)]))
        if repeats_header(texts, header):
            raise InputError(f"{label}, row {number}: the header is repeated. Remove this row.")
        if not is_blank(texts):
            cells.append(texts)
            numbers.append(number)
    if cells:
        _refuse_summary(cells[-1], f"{label}, row {numbers[-1]}")

    def chunks() -> Iterator[CellChunk]:
        for start in range(0, len(cells), CHUNK_ROWS):
            end = min(start + CHUNK_ROWS, len(cells))
            yield CellChunk(
                header, cells[start:end], numbers[start:end], "row", start, end / len(cells)
            )

    warnings = {}
    for position, column in enumerate(header):
        values = [rows[number - 1][position] for number in numbers]
        if unsure := sum(map(_may_be_shown_otherwise, values)):
            warnings[column] = (
                f"{label}: column {column!r} holds a fraction, a date or nothing in "
                f"{counted(unsure, 'cell')}. These are read as stored, not as shown (1.50 as 1.5), "
                "and errors as empty."
            )
    return Table(label, f"xlsx, sheet {name!r}", chunks, has_cells=True, column_warnings=warnings)


def _may_be_shown_otherwise(value: object) -> bool:
    if isinstance(value, float):
        return not value.is_integer()
    return value == "" or not isinstance(value, str | int)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    # Excel keeps 15 digits, and stores every number as a float.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
