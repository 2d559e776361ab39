"""What a report says, apart from its markup: tables of typed cells, and plain text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from normeval.scoring.results.result import Result


@dataclass(frozen=True)
class Figure:
    """A score, a gain or another number that is shown rounded."""

    value: float
    decimals: int = 2
    # Shown with its sign.
    is_gain: bool = False
    # The benchmark's own scorer has no such metric.
    unofficial: bool = False
    # The best of its column, or significantly under the best.
    best: bool = False
    significant: bool = False
    # The standard deviation over runs, and the ends of the 95% interval.
    sd: float | None = None
    interval: tuple[float, float] | None = None
    # Whose score it is. The HTML page links to that result.
    result: "Result | None" = field(default=None, compare=False, repr=False)


def gain(points: float) -> Figure:
    return Figure(points, is_gain=True)


@dataclass(frozen=True)
class Bounds:
    """The ends of an interval."""

    low: float
    high: float
    is_gain: bool = False
    unofficial: bool = False


@dataclass(frozen=True)
class Count:
    value: int
    # With a total, the count's share of it is shown too.
    total: int | None = None
    # Where the HTML page lists the rows that it counts.
    link: str = ""


@dataclass(frozen=True)
class PValue:
    value: float


@dataclass(frozen=True)
class Unrounded:
    """A number that is shown with all its digits, such as a rank or a threshold."""

    value: float


# None is a value that the row does not have.
Cell = Figure | Bounds | Count | PValue | Unrounded | str | None


class TableColumn(NamedTuple):
    title: str
    # A heading shared by neighbouring columns.
    group: str = ""
    numeric: bool = True


def label(title: str) -> TableColumn:
    return TableColumn(title, numeric=False)


def column_groups(columns: Sequence[TableColumn]) -> list[tuple[str, int]]:
    """Each group's title and how many columns it spans; empty if none has a title."""
    spans = [(title, len(list(run))) for title, run in groupby(c.group for c in columns)]
    return spans if any(title for title, _ in spans) else []


@dataclass(frozen=True)
class DataTable:
    columns: Sequence[TableColumn]
    rows: Sequence[Sequence[Cell]]
    # Whether a narrow display may show the first column as headings between the rows.
    sectioned: bool = False


NamedCells = dict[TableColumn, Cell]


def table_of(rows: Sequence[NamedCells], sectioned: bool = False) -> DataTable:
    """The columns come in the order in which the rows first name them."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return DataTable(columns, [[row.get(c) for c in columns] for row in rows], sectioned)


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Lines that must not be wrapped, such as signatures."""

    lines: Sequence[str]


Block = DataTable | Heading | Paragraph | Bullets | Verbatim


def with_decimals(blocks: Iterable[Block], decimals: int) -> Iterator[Block]:
    """The blocks with that many digits in the figures of their tables."""

    def rounded(cell: Cell) -> Cell:
        return replace(cell, decimals=decimals) if isinstance(cell, Figure) else cell

    for block in blocks:
        if isinstance(block, DataTable):
            yield replace(block, rows=[list(map(rounded, row)) for row in block.rows])
        else:
            yield block


def printable(text: str) -> str:
    """`text` with control and invisible characters spelt out, so that it cannot act on a screen."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """An answer between quotes, which show its outer spaces and make an empty one visible."""
    return f'"{text}"'


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
