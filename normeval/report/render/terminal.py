"""Blocks as plain text that fits 80 columns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from normeval.report.blocks import Block, Bullets, Heading, Paragraph, Table, printable

WIDTH = 80
_GAP = "  "
_NARROWEST = 14


def to_terminal(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(line.rstrip(" ") for line in _lines(block)) for block in blocks)


def height(blocks: Iterable[Block]) -> int:
    """The lines that they take on a screen, which wraps those that are too long."""
    return sum(max(1, -(-_cells(line) // WIDTH)) for line in to_terminal(blocks).split("\n"))


def _lines(block: Block) -> list[str]:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Heading):
        lines = _wrap(printable(block.text), WIDTH)
        return [*lines, "=" * max(map(_cells, lines))]
    if isinstance(block, Paragraph):
        return _wrap(printable(block.text), WIDTH)
    if isinstance(block, Bullets):
        items = (_wrap(printable(item), WIDTH - 2) for item in block.items)
        return [("  " if n else "- ") + line for item in items for n, line in enumerate(item)]
    return list(map(printable, block.lines))


def _cells(text: str) -> int:
    """The width on screen: marks take no cell and East Asian characters two."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _wrap(text: str, width: int) -> list[str]:
    if _cells(text) <= width:
        return [text]
    lines, used = [""], 0
    for word in re.findall(r"[^ ]+ ?| ", text):
        for piece in [word] if _cells(word.rstrip(" ")) <= width else word:
            if used + _cells(piece.rstrip(" ")) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += _cells(piece)
    return [line.rstrip(" ") for line in lines]


def _table(table: Table) -> list[str]:
    rows = [list(map(printable, row)) for row in table.rows]
    columns = [
        c._replace(title=printable(c.title), group=printable(c.group)) for c in table.columns
    ]
    sections = [row.pop(0) if table.sectioned else "" for row in rows]
    if table.sectioned:
        columns = columns[1:]
        rows = [[_GAP + row[0], *row[1:]] for row in rows]
    lines: list[str] = []
    for panel in _panels(Table(columns, rows)):
        lines += ["", *_panel(panel, sections)]
    return lines[1:]


def _panels(table: Table) -> Iterator[Table]:
    """A table of figures that is too wide continues below, with its labels repeated."""
    columns = table.columns
    labels = next((n for n, column in enumerate(columns) if column.numeric), len(columns))

    def select(positions: list[int]) -> Table:
        rows = [[row[n] for n in positions] for row in table.rows]
        return Table([columns[n] for n in positions], rows)

    shown = list(range(labels))
    if all(column.numeric for column in columns[labels:]):
        for _, run in groupby(range(labels, len(columns)), lambda n: columns[n].group or n):
            group = list(run)
            if len(shown) > labels and _span(_natural_widths(select(shown + group))) > WIDTH:
                yield select(shown)
                shown = shown[:labels]
            shown = shown + group
    else:
        shown = list(range(len(columns)))
    yield select(shown)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _natural_widths(table: Table) -> list[int]:
    titles = [column.title for column in table.columns]
    widths = [max(map(_cells, cells)) for cells in zip(titles, *table.rows, strict=True)]
    start = 0
    for title, count in table.groups():
        widths[start] += max(0, _cells(title) - _span(widths[start : start + count]))
        start += count
    return widths


def _fitted_widths(table: Table) -> list[int]:
    """Text columns give up width, the widest first, and wrap."""
    widths = [min(width, WIDTH) for width in _natural_widths(table)]
    wrappable = [n for n, column in enumerate(table.columns) if not column.numeric]
    while wrappable and _span(widths) > WIDTH:
        widest = max(wrappable, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    return widths


def _panel(table: Table, sections: list[str]) -> Iterator[str]:
    widths = _fitted_widths(table)

    def row_lines(cells: Sequence[str]) -> Iterator[str]:
        for parts in zip_longest(*map(_wrap, cells, widths), fillvalue=""):
            numeric = (column.numeric for column in table.columns)
            yield _GAP.join(map(_pad, parts, widths, numeric))

    if table.groups():
        remaining = iter(widths)
        spans = (
            (title, [next(remaining) for _ in range(count)]) for title, count in table.groups()
        )
        yield _GAP.join(_pad(title, _span(covered), True) for title, covered in spans)
    if any(column.title for column in table.columns):
        yield from row_lines([column.title for column in table.columns])
        yield "-" * _span(widths)
    for previous, section, row in zip(["", *sections], sections, table.rows, strict=False):
        if section != previous:
            yield from _wrap(section, WIDTH)
        if any(map(str.strip, row)):
            yield from row_lines(row)


def _pad(text: str, width: int, right_aligned: bool) -> str:
    padding = " " * (width - _cells(text))
    return padding + text if right_aligned else text + padding
