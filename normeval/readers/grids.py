"""Rows of cells, from CSV or a spreadsheet, as records under their header."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from normeval.readers.names import fold

# How far down a header is looked for.
HEADER_ROWS = 50


@dataclass
class Grid:
    header: list[str]
    cells: list[list[str]]
    numbers: list[int]
    unit: str
    start: int
    progress: float

    def load(self, keys: Sequence[str] = ()) -> list[Any]:
        return list(map(dict, map(zip, repeat(self.header), self.cells)))

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"


def header_rank(cells: Sequence[str], known: set[str]) -> tuple[int, int]:
    """Higher for a likelier header: it has more known names, or else more names."""
    names = {fold(cell[:200]) for cell in cells} - {""}
    matches = len(names & known)
    return matches, len(names) if matches else min(sum(bool(cell.strip()) for cell in cells), 2)


def column_names(cells: Sequence[str]) -> list[str]:
    """Distinct names, without the nameless columns at the end."""
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    seen: Counter[str] = Counter()
    for position, name in enumerate(names):
        if name and seen[name]:
            names[position] = f"{name}.{seen[name]}"
        seen[name] += 1
    return names


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def repeats_header(cells: list[str], header: list[str]) -> bool:
    """As when files are joined with `cat`."""
    last = len(header) - 1
    return (
        last > 0
        and cells[last].strip() == header[last]
        and [cell.strip("\ufeff ") for cell in cells[: last + 1]] == header
    )
