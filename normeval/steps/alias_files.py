"""Alias tables kept in CSV or YAML files."""

import csv
import io
from pathlib import Path
from typing import Any

from normeval.limits import MAX_ROW_BYTES
from normeval.steps.locales import word_set
from normeval.yaml_document import read_yaml

_CANONICAL_HEADINGS = word_set("canonical term name expansion meaning preferred full long")
_ALIAS_HEADINGS = word_set(
    "alias aliases synonym synonyms acronym acronyms abbreviation abbreviations abbr variant "
    "variants short"
)


def read_alias_file(path: Path) -> dict[str, list[str]]:
    """`canonical: [aliases]`. Faults are ValueErrors that name the file."""
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return _read_mapping(path)
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise ValueError(f"{path}: save the aliases as a .csv, .tsv or .yaml file")
    rows = _read_rows(path)
    position = _canonical_column(rows[0][1]) if rows else None
    table: dict[str, list[str]] = {}
    for line, cells in rows if position is None else rows[1:]:
        column = position or 0
        aliases = [cell for number, cell in enumerate(cells) if cell and number != column]
        if len(cells) <= column or not cells[column] or not aliases:
            raise ValueError(
                f"{path}, line {line}: a row needs the canonical form and then its aliases, "
                "each in a column of its own"
            )
        table.setdefault(cells[column], []).extend(aliases)
    if not table:
        raise ValueError(f"{path}: there are no aliases in it. Add rows of canonical,alias")
    return table


def _read_mapping(path: Path) -> Any:
    document = read_yaml(path, MAX_ROW_BYTES)
    if not isinstance(document.data, dict):
        raise document.error([], "expected lines of `canonical: [aliases]`.")
    for canonical, aliases in document.data.items():
        if not (isinstance(aliases, list) and all(isinstance(alias, str) for alias in aliases)):
            problem = "expected a list of texts. Quote numbers and words such as 'NO'."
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
    lines = [line for line in text.splitlines() if line.strip()]
    unquoted = ["".join(line.split('"')[::2]) for line in lines[:1]]
    delimiter = next((mark for mark in "\t;" if any(mark in line for line in unquoted)), ",")
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}. Check its quotes") from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _canonical_column(first_row: list[str]) -> int | None:
    """Where a header row puts the canonical form. None if the row is data."""
    headings = [
        cell.lower().replace("_", " ").partition(" ")[0].rstrip("0123456789") for cell in first_row
    ]
    if _ALIAS_HEADINGS.isdisjoint(headings):
        return None
    others = [number for number, word in enumerate(headings) if word not in _ALIAS_HEADINGS]
    named = [number for number in others if headings[number] in _CANONICAL_HEADINGS]
    if len([number for number in others if headings[number]]) > 1 and named:
        raise ValueError(
            f"the header {first_row} has columns that hold neither the canonical form nor "
            "aliases. Remove them, or name them alias"
        )
    if named:
        return named[0]
    is_plain_heading = any(cell.lower() in _ALIAS_HEADINGS for cell in first_row)
    return others[0] if others and is_plain_heading else None
