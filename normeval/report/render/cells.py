"""How each kind of cell is written, in every format."""

from decimal import Decimal

from normeval.report.blocks import (
    Bounds,
    Cell,
    Count,
    DataTable,
    Figure,
    PValue,
    TableColumn,
    Unrounded,
    printable,
)

UNOFFICIAL = "*"
SIGNIFICANT = "†"
_SMALLEST_P = 0.0001


def score_text(score: float, decimals: int = 2) -> str:
    return f"{score:.{decimals}f}"


def gain_text(points: float, decimals: int = 2) -> str:
    return f"{points:+z.{decimals}f}"


def cell_text(cell: Cell) -> str:
    match cell:
        case None:
            return "-"
        case Figure():
            return _digits(cell) + UNOFFICIAL * cell.unofficial + SIGNIFICANT * cell.significant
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


def row_texts(table: DataTable) -> list[list[str]]:
    """The text of every cell, not yet escaped."""
    return [list(map(_aligned_text, row, table.columns)) for row in table.rows]


def _aligned_text(cell: Cell, column: TableColumn) -> str:
    if column.room_for == "unofficial":
        lacks_mark = isinstance(cell, Figure) and not cell.unofficial
    elif column.room_for == "significant":
        lacks_mark = not (isinstance(cell, Figure) and cell.significant)
    else:
        lacks_mark = False
    return cell_text(cell) + " " * lacks_mark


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
