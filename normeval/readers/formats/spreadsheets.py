"""Excel workbooks."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from normeval.base.errors import InputError, counted, suggest
from normeval.base.headers import (
    HEADER_ROWS,
    column_names,
    header_rank,
    is_blank,
    repeats_header,
)
from normeval.base.input_files import InputFile, missing_extra
from normeval.base.limits import MAX_WORKBOOK_CELLS
from normeval.readers.fields.names import listing
from normeval.readers.formats.table import CHUNK_ROWS, Grid, Table, empty_file

# A sheet is held as a full rectangle, so one far cell could take all memory.
_FILLED_CELL = rb'[<:]c (?:[^<>]*? )?r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>'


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
    return _sheet_table(file.label, names[0], sheets[names[0]], headers[names[0]][1])


def _sheets(file: InputFile) -> dict[str, list[list[Any]]]:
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


def _find_header(rows: list[list[Any]], known: set[str]) -> tuple[int, int]:
    """How many known names the header has, and its position."""
    ranks = [header_rank(list(map(_text, row)), known) for row in rows[:HEADER_ROWS]]
    return max(ranks)[0], ranks.index(max(ranks))


def _sheet_table(label: str, name: str, rows: list[list[Any]], top: int) -> Table:
    header = column_names(list(map(_text, rows[top])))
    cells, numbers = [], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        texts = list(map(_text, row[: len(header)]))
        if repeats_header(texts, header):
            raise InputError(f"{label}, row {number}: the header is repeated. Remove this row.")
        if not is_blank(texts):
            cells.append(texts)
            numbers.append(number)

    def chunks() -> Iterator[Grid]:
        for start in range(0, len(cells), CHUNK_ROWS):
            end = min(start + CHUNK_ROWS, len(cells))
            yield Grid(header, cells[start:end], numbers[start:end], "row", start, end / len(cells))

    table = Table(label, f"xlsx, sheet {name!r}", chunks, has_cells=True)
    for position, column in enumerate(header):
        values = [rows[number - 1][position] for number in numbers]
        if doubtful := sum(type(value) is not str or not value for value in values):
            table.column_warnings[column] = (
                f"{label}: column {column!r} holds no text in {counted(doubtful, 'cell')}. Numbers "
                "and dates are read as stored, not as shown (1.50 as 1.5), and errors as empty."
            )
    return table


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    # Excel keeps 15 digits, and stores every number as a float.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
