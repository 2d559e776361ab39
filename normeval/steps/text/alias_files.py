"""Alias tables kept in CSV or YAML files."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from normeval.base.delimited import Dialect, Lines, find_dialect, has_literal_quotes
from normeval.base.errors import excerpt
from normeval.base.headers import fold, is_blank, is_unnamed, repeats_header
from normeval.base.input_files import InputFile, UndecodableError
from normeval.base.limits import MAX_ROW_BYTES
from normeval.base.yaml_files import read_yaml

# Headings, as folded.
_ALIAS = r"(alias(es)?|(synonym|acronym|abbr|abbreviation|variant)s?|short(form|name)?)\d*"
_CANONICAL = (
    r"(canonical|preferred|standard|full|long)(form|name|term)?"
    "|term|name|meaning|expansion|concept|entity|word|number|value|code"
)
_INDEX = r"index|id|no\.?|#|row|level0"
_NUMBER = re.compile(r"-?\d[\d.,]*%?")


class _Headings:
    """The names that a column of aliases or of canonical forms may have."""

    def __contains__(self, name: object) -> bool:
        return _is(f"{_ALIAS}|{_CANONICAL}", str(name))


class _AliasLine(NamedTuple):
    line: int
    cells: list[str]


def read_alias_file(path: Path) -> dict[str, list[str]]:
    """`canonical: [aliases]`. Faults are ValueErrors that name the file."""
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return _read_mapping(path)
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise ValueError(f"{path}: save the aliases as a .csv, .tsv or .yaml file")
    try:
        header, rows = _read_table(InputFile(path))
    except UndecodableError:
        raise ValueError(f"{path}: this is not UTF-8. Save it as CSV UTF-8") from None
    table = _group_aliases(*_without_index(header, rows), path)
    if not table:
        raise ValueError(f"{path}: there are no aliases in it. Add rows of canonical,alias")
    return table


def _group_aliases(header: list[str], rows: list[_AliasLine], path: Path) -> dict[str, list[str]]:
    column = _canonical_column(header, path) if header else 0
    _refuse_counts(header, rows, path)
    holds_several = _list_marks(header, column).search
    hint = "" if header else ". If there is an index or a title, add a header: canonical,alias"
    table: dict[str, list[str]] = {}
    for line, cells in rows:
        canonical = _cell(cells, column)
        aliases = list(filter(None, cells[:column] + cells[column + 1 :]))
        if not canonical or not aliases or any(map(holds_several, aliases)):
            raise ValueError(
                f"{path}, line {line}: a row needs the canonical form and its aliases, "
                f"each in a column of its own{hint}"
            )
        if not header and _may_be_an_alias_with_two_meanings(canonical, table, aliases):
            raise ValueError(
                f"{path}, line {line}: {excerpt(canonical)} may be an alias with two meanings. "
                "Add a header row, such as canonical,alias or alias,canonical"
            )
        table.setdefault(canonical, []).extend(aliases)
    return table


def _list_marks(header: list[str], canonical_column: int) -> re.Pattern[str]:
    """What shows that a cell holds several aliases. Under a plural heading, a comma does too."""
    heading = header[1 - canonical_column].lower() if len(header) == 2 else ""
    is_plural = heading.endswith(("es", "ms", "ns", "ts"))
    return re.compile(r"[;|]|, |^\[['\"]" if is_plural else "[;|]")


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _may_be_an_alias_with_two_meanings(
    first: str, table: dict[str, list[str]], others: list[str]
) -> bool:
    """An acronym that starts several rows of phrases suggests that the aliases come first."""
    rows = (table.get(first, []), others)
    return first.isupper() and all(any(" " in phrase for phrase in row) for row in rows)


def _read_mapping(path: Path) -> dict[str, list[str]]:
    document = read_yaml(path, MAX_ROW_BYTES)
    if not isinstance(document.data, dict):
        raise document.error([], "expected lines of `canonical: [aliases]`.")
    for canonical, aliases in document.data.items():
        if not (isinstance(aliases, list) and all(isinstance(alias, str) for alias in aliases)):
            problem = "expected a list of texts, as in [MI, 'NO']. Quote numbers, yes and no."
            raise document.error([canonical], problem)
    return document.data


def _read_table(file: InputFile) -> tuple[list[str], list[_AliasLine]]:
    """The header, which is empty if there is none, and the rows below it."""
    if file.size > MAX_ROW_BYTES:
        raise ValueError(f"{file.label}: larger than the limit of {MAX_ROW_BYTES >> 20} MiB")
    dialect = find_dialect(file, _Headings(), ",;\t")
    header = dialect.header
    if any(_is(_ALIAS, name) for name in header):
        rows = _rows(file, dialect._replace(header_line=0))
        above = [row for row in rows if row.line < dialect.header_line]
        # Further down, a row such as `mutation,variant` has a heading's name by chance.
        if not above or dialect.known_names > 1:
            _check_titles(above, file.label)
            below = (row for row in rows if row.line > dialect.header_line)
            return header, [
                row
                for row in below
                if not repeats_header([*row.cells, *[""] * len(header)], header)
            ]
    return [], _rows(file, Dialect(_separator_without_header(file), 0, [], 0, True))


def _check_titles(above: list[_AliasLine], label: str) -> None:
    for line, cells in above:
        if sum(map(bool, cells)) > 1:
            raise ValueError(
                f"{label}, line {line}: this row is above the header. Move or remove it"
            )


def _separator_without_header(file: InputFile) -> str:
    with file.text() as text:
        unquoted = "".join(next(filter(str.strip, text), "").lstrip().split('"')[::2])
    # Commas come last, because spreadsheets leave them unquoted when they are not the delimiter.
    separator = next((mark for mark in "\t;" if mark in unquoted), ",")
    if separator == ";" and re.search(r",[^\s\d]", unquoted):
        raise ValueError(
            f"{file.label}: the first row mixes commas and semicolons. Use one of them"
        )
    return separator


def _rows(file: InputFile, dialect: Dialect) -> list[_AliasLine]:
    dialect = dialect._replace(spaced=True)
    dialect = dialect._replace(quoted=not has_literal_quotes(file, dialect))
    with file.text(newline="") as text:
        lines = Lines(text, file.label, dialect)
        filled = (cells for cells in lines.rows() if not is_blank(cells))
        return [_AliasLine(lines.first, [cell.strip() for cell in cells]) for cells in filled]


def _without_index(header: list[str], rows: list[_AliasLine]) -> tuple[list[str], list[_AliasLine]]:
    """An index has numbers or nothing, under no name or a name like `id`."""
    for column, name in enumerate(header):
        is_index = (is_unnamed(name) or _is(_INDEX, name)) and _are_numbers(rows, column)
        if is_index and (is_unnamed(name) or len(_not_aliases(header)) > 1):
            rest = [_AliasLine(line, cells[:column] + cells[column + 1 :]) for line, cells in rows]
            return _without_index(header[:column] + header[column + 1 :], rest)
    return header, rows


def _canonical_column(header: list[str], path: Path) -> int:
    if len(others := _not_aliases(header)) != 1:
        raise ValueError(
            f"{path}: the header {excerpt(header)} needs one column of canonical forms, and "
            "columns named alias. Remove any others"
        )
    return others[0]


def _refuse_counts(header: list[str], rows: list[_AliasLine], path: Path) -> None:
    """A column of numbers could be counts or an index, unless its heading says otherwise."""
    width = _filled_width(rows)
    # The first row may be a header of unknown names.
    body = rows if header or len(rows) == 1 else rows[1:]
    for column in range(width):
        is_filled = any(_cell(row.cells, column) for row in body)
        if not (is_filled and _are_numbers(body, column)):
            continue
        # As in `1,one`, one side of a pair may well be a number.
        is_pair = not header and width == 2 and _are_numbers(rows, column)
        if not is_pair and _cell(header, column) not in _Headings():
            raise ValueError(
                f"{path}: column {column + 1} holds only numbers, which may be counts or an "
                "index. Remove it, or name it in a header row such as canonical,alias"
            )


def _filled_width(rows: list[_AliasLine]) -> int:
    """The number of columns, up to the last one that holds anything."""
    filled = (column for row in rows for column, cell in enumerate(row.cells) if cell)
    return max(filled, default=-1) + 1


def _not_aliases(header: Sequence[str]) -> list[int]:
    return [column for column, name in enumerate(header) if not _is(_ALIAS, name)]


def _are_numbers(rows: list[_AliasLine], column: int) -> bool:
    cells = filter(None, (_cell(row.cells, column) for row in rows))
    return all(map(_NUMBER.fullmatch, cells))


def _is(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, fold(heading)))
