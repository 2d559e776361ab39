"""Blocks as plain text that fits 80 columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby, zip_longest
from math import ceil
from typing import NamedTuple

from normeval.report.blocks import (
    Block,
    Bullets,
    DataTable,
    Heading,
    Paragraph,
    TableColumn,
    column_groups,
    printable,
)
from normeval.report.render.cells import ABSENT, row_texts

WIDTH = 80
_GAP = "  "
_NARROWEST = 14


class _Panel(NamedTuple):
    """Columns that are shown side by side, with their cells as printable text."""

    columns: Sequence[TableColumn]
    rows: Sequence[Sequence[str]]
    # The heading that each row stands under, if any.
    sections: Sequence[str]

    def select(self, positions: Sequence[int]) -> "_Panel":
        rows = [[row[n] for n in positions] for row in self.rows]
        return _Panel([self.columns[n] for n in positions], rows, self.sections)

    def with_figures(self) -> "_Panel":
        """Without the rows that have no value in any of its columns of figures."""
        numeric = [column.numeric for column in self.columns]
        kept = [any(text.strip() != ABSENT for text in compress(row, numeric)) for row in self.rows]
        rows, sections = compress(self.rows, kept), compress(self.sections, kept)
        return _Panel(self.columns, list(rows), list(sections))


def to_terminal(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(line.rstrip(" ") for line in _lines(block)) for block in blocks)


def height(blocks: Iterable[Block]) -> int:
    """The lines that they take on a screen, which wraps those that are too long."""
    return sum(max(1, ceil(_width(line) / WIDTH)) for line in to_terminal(blocks).split("\n"))


def _lines(block: Block) -> list[str]:
    if isinstance(block, DataTable):
        return _table(block)
    if isinstance(block, Heading):
        lines = _wrap(printable(block.text), WIDTH)
        return [*lines, "=" * max(map(_width, lines))]
    if isinstance(block, Paragraph):
        return _wrap(printable(block.text), WIDTH)
    if isinstance(block, Bullets):
        items = (_wrap(printable(item), WIDTH - 2) for item in block.items)
        return [("  " if n else "- ") + line for item in items for n, line in enumerate(item)]
    return list(map(printable, block.lines))


def _width(text: str) -> int:
    """On screen, where marks take no room and East Asian characters twice as much."""
    if text.isascii():
        return len(text)
    # Imported here, since it takes several milliseconds and most output is ASCII.
    from rich.cells import cell_len

    return cell_len(text)


def _wrap(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    lines, used = [""], 0
    for word in re.findall(r"[^ ]+ ?| ", text):
        fits_a_line = _width(word.rstrip(" ")) <= width
        for piece in [word] if fits_a_line else list(word):
            if used + _width(piece.rstrip(" ")) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += _width(piece)
    return [line.rstrip(" ") for line in lines]


def _table(table: DataTable) -> list[str]:
    rows = [list(map(printable, row)) for row in row_texts(table)]
    columns = [
        c._replace(title=printable(c.title), group=printable(c.group)) for c in table.columns
    ]
    sections = [row.pop(0) if table.sectioned else "" for row in rows]
    if table.sectioned:
        columns = columns[1:]
        rows = [[_GAP + row[0], *row[1:]] for row in rows]
    first, *continued = _split(_Panel(columns, rows, sections))
    lines = list(_panel_lines(first))
    for panel in map(_Panel.with_figures, continued):
        lines += ["", *_panel_lines(panel)] if panel.rows else []
    return lines


def _split(whole: _Panel) -> Iterator[_Panel]:
    """A table of figures that is too wide continues below, with its labels repeated."""
    columns = whole.columns
    labels = next((n for n, column in enumerate(columns) if column.numeric), len(columns))
    if not all(column.numeric for column in columns[labels:]):
        yield whole
        return
    shown = list(range(labels))
    # The columns of a group stay together.
    for _, run in groupby(range(labels, len(columns)), lambda n: columns[n].group or n):
        group = list(run)
        has_figures = len(shown) > labels
        if has_figures and _span(_natural_widths(whole.select(shown + group))) > WIDTH:
            yield whole.select(shown)
            shown = shown[:labels]
        shown += group
    yield whole.select(shown)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _natural_widths(panel: _Panel) -> list[int]:
    titles = [column.title for column in panel.columns]
    widths = [max(map(_width, cells)) for cells in zip(titles, *panel.rows, strict=True)]
    start = 0
    for title, count in column_groups(panel.columns):
        widths[start] += max(0, _width(title) - _span(widths[start : start + count]))
        start += count
    return widths


def _fitted_widths(panel: _Panel) -> list[int]:
    """Text columns give up width, the widest first, and wrap."""
    widths = [min(width, WIDTH) for width in _natural_widths(panel)]
    wrappable = [n for n, column in enumerate(panel.columns) if not column.numeric]
    while wrappable and _span(widths) > WIDTH:
        widest = max(wrappable, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    return widths


def _panel_lines(panel: _Panel) -> Iterator[str]:
    widths = _fitted_widths(panel)
    numeric = [column.numeric for column in panel.columns]
    titles = [column.title for column in panel.columns]

    def row_lines(texts: Sequence[str]) -> Iterator[str]:
        for parts in zip_longest(*map(_wrap, texts, widths), fillvalue=""):
            yield _GAP.join(map(_pad, parts, widths, numeric))

    if groups := column_groups(panel.columns):
        yield _group_line(groups, widths)
    if any(titles):
        yield from row_lines(titles)
        yield "-" * _span(widths)
    for previous, section, row in zip(
        ["", *panel.sections], panel.sections, panel.rows, strict=False
    ):
        if section != previous:
            yield from _wrap(section, WIDTH)
        if any(map(str.strip, row)):
            yield from row_lines(row)


def _group_line(groups: Sequence[tuple[str, int]], widths: Sequence[int]) -> str:
    titles, start = [], 0
    for title, count in groups:
        titles.append(_pad(title, _span(widths[start : start + count]), right_aligned=True))
        start += count
    return _GAP.join(titles)


def _pad(text: str, width: int, right_aligned: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right_aligned else text + padding
