"""Alias tables kept in CSV or YAML files."""

import csv
import io
import re
from pathlib import Path

from normeval.errors import excerpt
from normeval.limits import MAX_ROW_BYTES
from normeval.yaml_document import read_yaml

_ALIAS_HEADING = re.compile(
    r"(?i)(alias(es)?|(synonym|acronym|abbr|abbreviation|variant)s?|short([ _-]?(form|name))?)"
    r"[ _]?\d*"
)


def read_alias_file(path: Path) -> dict[str, list[str]]:
    """`canonical: [aliases]`. Faults are ValueErrors that name the file."""
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return _read_mapping(path)
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise ValueError(f"{path}: save the aliases as a .csv, .tsv or .yaml file")
    rows = _read_rows(path)
    header = rows.pop(0)[1] if rows and any(map(_ALIAS_HEADING.fullmatch, rows[0][1])) else []
    column = _canonical_column(header, path) if header else 0
    # Under one heading such as `aliases`, a comma may part several of them.
    has_lists = len(header) == 2 and header[1 - column].lower().endswith(("es", "ms", "ns", "ts"))
    table: dict[str, list[str]] = {}
    for line, cells in rows:
        aliases = [cell for number, cell in enumerate(cells) if cell and number != column]
        is_packed = any(re.search("[;|]|, " if has_lists else "[;|]", alias) for alias in aliases)
        if len(cells) <= column or not cells[column] or not aliases or is_packed:
            raise ValueError(
                f"{path}, line {line}: a row needs the canonical form and its aliases, "
                "each in a column of its own"
            )
        if not header and _may_be_an_alias_with_two_meanings(cells[0], table, aliases):
            raise ValueError(
                f"{path}, line {line}: {excerpt(cells[0])} may be an alias with two meanings. "
                "Add a header row, such as canonical,alias or alias,canonical"
            )
        table.setdefault(cells[column], []).extend(aliases)
    if not table:
        raise ValueError(f"{path}: there are no aliases in it. Add rows of canonical,alias")
    return table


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


def _read_rows(path: Path) -> list[tuple[int, list[str]]]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_ROW_BYTES + 1)
        if len(content) > MAX_ROW_BYTES:
            raise ValueError(f"{path}: larger than the limit of {MAX_ROW_BYTES >> 20} MiB")
        text = content.decode("utf-8-sig")
    except OSError as error:
        raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path}: this is not UTF-8. Save it as CSV UTF-8") from None
    # Commas come last, because spreadsheets leave them unquoted when they are not the delimiter.
    unquoted = "".join(text.lstrip().partition("\n")[0].split('"')[::2])
    delimiter = next((mark for mark in "\t;" if mark in unquoted), ",")
    if delimiter == ";" and re.search(r",[^\s\d]", unquoted):
        raise ValueError(f"{path}: the first row mixes commas and semicolons. Use one of them")
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}. Check its quotes") from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _canonical_column(header: list[str], path: Path) -> int:
    others = [n for n, cell in enumerate(header) if cell and not _ALIAS_HEADING.fullmatch(cell)]
    if len(others) != 1:
        raise ValueError(
            f"{path}: the header {excerpt(header)} needs one column of canonical forms, and "
            "columns named alias. Remove any others"
        )
    return others[0]
