"""How each kind of cell is written, in every format."""

from collections.abc import Sequence
from decimal import Decimal

from normeval.report.blocks import (
    Bounds,
    Cell,
    Count,
    DataTable,
    Figure,
    PValue,
    Unrounded,
    printable,
)

ABSENT = "-"
UNOFFICIAL = "*"
SIGNIFICANT = "†"
STORED = "‡"
_SMALLEST_P = 0.0001


def score_text(score: float, decimals: int = 2) -> str:
    return f"{score:.{decimals}f}"


def gain_text(points: float, decimals: int = 2) -> str:
    return f"{points:+z.{decimals}f}"


def cell_text(cell: Cell) -> str:
    match cell:
        case None:
            return ABSENT
        case Figure():
            return _digits(cell) + _spread(cell) + _marks(cell)
        case Bounds(low, high, is_gain, unofficial):
            write = gain_text if is_gain else score_text
            return f"{write(low)} to {write(high)}" + UNOFFICIAL * unofficial
        case Count(value, total):
            return f"{value:,} ({value / total:.1%})" if total else f"{value:,}"
        case PValue(value):
            return f"<{_SMALLEST_P}" if value < _SMALLEST_P else f"{value:.4f}"
        case Unrounded(value):
            return repr(value)
    return cell


def _digits(figure: Figure) -> str:
    write = gain_text if figure.is_gain else score_text
    return write(figure.value, figure.decimals)


def _spread(figure: Figure) -> str:
    """What follows the value: its deviation over runs, and its interval."""
    text = "" if figure.sd is None else f" ± {score_text(figure.sd, figure.decimals)}"
    return f"{text} {interval_text(figure)}".rstrip()


def interval_text(cell: Cell) -> str:
    """Empty for a cell without an interval."""
    if not (isinstance(cell, Figure) and cell.interval):
        return ""
    low, high = (score_text(end, cell.decimals) for end in cell.interval)
    return f"[{low}, {high}]"


def _marks(figure: Figure) -> str:
    return UNOFFICIAL * figure.unofficial + SIGNIFICANT * figure.significant


def row_texts(table: DataTable) -> list[list[str]]:
    """The text of every cell, not yet escaped."""
    columns = map(_aligned, zip(*table.rows, strict=True))
    return list(map(list, zip(*columns, strict=True)))


def _aligned(column: Sequence[Cell]) -> list[str]:
    """Each cell leaves room for the others' spreads and marks, which keeps the values in line."""
    figures = [cell for cell in column if isinstance(cell, Figure)]
    for_spread = max(map(len, map(_spread, figures)), default=0)
    for_marks = max(map(len, map(_marks, figures)), default=0)
    return [
        _digits(cell) + _spread(cell).rjust(for_spread) + _marks(cell).ljust(for_marks)
        if isinstance(cell, Figure)
        else cell_text(cell) + " " * for_marks
        for cell in column
    ]


def is_best(cell: Cell) -> bool:
    return isinstance(cell, Figure) and cell.best


def spreadsheet_value(cell: Cell) -> Decimal | float | str:
    """A number stays a number, rounded as in the table but without its marks."""
    match cell:
        case None:
            return ""
        case Figure():
            return Decimal(_digits(cell))
        case Count(value) | Unrounded(value):
            return value
        case PValue(value) if value >= _SMALLEST_P:
            return Decimal(cell_text(cell))
    return printable(cell_text(cell).strip())
