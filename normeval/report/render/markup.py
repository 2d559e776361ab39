"""Blocks as Markdown, LaTeX, HTML or CSV, with users' text escaped for each."""

import html
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from io import StringIO
from itertools import accumulate

from normeval.base.output_files import csv_row_writer
from normeval.report.blocks import (
    Block,
    Bullets,
    Cell,
    DataTable,
    Figure,
    Heading,
    Paragraph,
    TableColumn,
    column_groups,
    printable,
)
from normeval.report.render.cells import interval_text, is_best, row_texts, spreadsheet_value

# Widths in characters. A wider table may not fit one column of a paper.
_LATEX_COLUMN = 40
# A column with a longer text is prose. It wraps to keep the table within the width of a page,
# but never gets less room than the last of these.
_LATEX_PROSE = 48
_LATEX_PAGE = 84
_LATEX_LEAST_PROSE = 32
_LATEX_GAP = 2
# A tabular cannot break across pages, so a longer table goes on in another.
_LATEX_MOST_LINES = 40
_LATEX_SHRINKING = r"""% With the graphicx package, this table shrinks to fit the line.
{\providecommand{\resizebox}[3]{#3}\setlength{\tabcolsep}{4pt}\noindent
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"""
_LATEX_STACKING = r"""\providecommand{\stacked}[2]{\vtop{\halign{\hfil\strut##\cr
#1\cr\noalign{\kern-3pt}\scriptsize#2\cr}\kern3pt}}"""
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {mark: "{" + mark + "}" for mark in "[]*"}  # After \\ these would start an argument.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "`": r"\textasciigrave{}",
    }
)
_LATEX_FIGURE = str.maketrans({"-": "$-$", "±": r"$\pm$", "†": r"\dag{}"})


def _escaped_rows(
    table: DataTable,
    escape: Callable[[str], str],
    escape_figure: Callable[[str], str],
    bold: str,
) -> list[list[str]]:
    """A figure holds no user's text, and needs less escaping. `bold` is a template for the best."""

    def escaped(cell: Cell, text: str) -> str:
        if not isinstance(cell, Figure):
            return escape(text)
        value = text.partition(" ")[0]
        template = bold if is_best(cell) else "%s"
        return template % escape_figure(value) + escape_figure(text.removeprefix(value))

    rows = zip(table.rows, row_texts(table), strict=True)
    return [list(map(escaped, cells, texts)) for cells, texts in rows]


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks))


def _markdown_text(text: str) -> str:
    # An underscore between letters cannot start emphasis, and step names are full of them.
    escaped = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return html.escape(escaped, quote=False)


def _markdown_figure(text: str) -> str:
    return re.sub(" +", " ", text).rstrip().replace("*", r"\*")


def _markdown_line(text: str) -> str:
    """At the start of a line, a sign or a number could also open a list."""
    return re.sub(r"^(\d*)([-+.)])(?= |$)", r"\1\\\2", _markdown_text(text.strip()))


def _markdown(block: Block) -> str:
    if isinstance(block, DataTable):
        return _markdown_table(block)
    if isinstance(block, Heading):
        return f"### {_markdown_text(block.text)}"
    if isinstance(block, Paragraph):
        return _markdown_line(block.text)
    if isinstance(block, Bullets):
        return "\n".join(f"- {_markdown_line(item)}" for item in block.items)
    body_text = "\n".join(map(printable, block.lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body_text))])
    return f"{fence}\n{body_text}\n{fence}"


def _markdown_table(table: DataTable) -> str:
    titles = [f"{c.group.strip()}: {c.title}" if c.group else c.title for c in table.columns]
    rule = ["---:" if column.numeric else "---" for column in table.columns]
    body = _escaped_rows(table, _markdown_text, _markdown_figure, "**%s**")
    rows = [list(map(_markdown_text, titles)), rule, *body]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def to_latex(blocks: Iterable[Block]) -> str:
    """Tables need the booktabs package. Everything else becomes a comment."""
    return "\n\n".join(map(_latex, blocks))


def _latex_text(text: str) -> str:
    return printable(text).translate(_LATEX).replace("--", "-{}-")


def _latex_figure(text: str) -> str:
    """Padding becomes as wide as a digit or a mark, which keeps a column's values in line."""
    return re.sub("(?<= ) | (?= *$)", r"\\enspace{}", text.translate(_LATEX_FIGURE))


def _latex(block: Block) -> str:
    if isinstance(block, DataTable):
        return _latex_table(block)
    if isinstance(block, Heading | Paragraph):
        return f"% {printable(block.text)}"
    lines = block.items if isinstance(block, Bullets) else block.lines
    return "\n".join(f"% {printable(line)}" for line in lines)


def _latex_table(table: DataTable) -> str:
    titles = [column.title for column in table.columns]
    texts = row_texts(table)
    wraps, width = _latex_wraps(table.columns, [titles, *texts])
    # A table that is wider than the page has each interval under its score.
    is_stacked = width > _LATEX_PAGE and any(any(map(interval_text, row)) for row in table.rows)

    def line(cells: Iterable[str]) -> str:
        pairs = zip(cells, wraps, strict=True)
        ragged = (rf"\raggedright {cell}" if wrap else cell for cell, wrap in pairs)
        # In a ragged cell, \\ would end a line of the cell and not the row.
        return " & ".join(ragged) + (r" \tabularnewline" if wraps[-1] else r" \\")

    groups = column_groups(table.columns)
    alignment = "".join(map(_latex_alignment, table.columns, wraps))
    top = [
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        *_latex_groups(groups),
        line(map(_latex_text, titles)),
        r"\midrule",
    ]
    bottom = [r"\bottomrule", r"\end{tabular}"]
    if max(width, sum(len(title) + _LATEX_GAP for title, _ in groups)) > _LATEX_COLUMN:
        top, bottom = [_LATEX_SHRINKING, *top], [*bottom, "}}"]
    if is_stacked:
        top.insert(0, _LATEX_STACKING)
    rows = _latex_stacked_rows(table) if is_stacked else _latex_rows(table)
    heights = (_latex_height(row, wraps) + is_stacked for row in texts)
    pages = _latex_pages(map(line, rows), heights)
    return "\n\n".join("\n".join([*top, *page, *bottom]) for page in pages)


def _latex_rows(table: DataTable) -> list[list[str]]:
    return _escaped_rows(table, _latex_text, _latex_figure, r"\textbf{%s}")


def _latex_stacked_rows(table: DataTable) -> list[list[str]]:
    def bare(cell: Cell) -> Cell:
        return replace(cell, interval=None) if isinstance(cell, Figure) else cell

    def stacked(cell: Cell, text: str) -> str:
        interval = interval_text(cell)
        return rf"\stacked{{{text}}}{{{interval}}}" if interval else text

    scores = _latex_rows(replace(table, rows=[list(map(bare, row)) for row in table.rows]))
    return [list(map(stacked, *row)) for row in zip(table.rows, scores, strict=True)]


def _latex_wraps(
    columns: Sequence[TableColumn], texts: Sequence[Sequence[str]]
) -> tuple[list[int | None], int]:
    """The width at which each column wraps, if it does, and the width of the table."""
    by_column = list(zip(*texts, strict=True))
    whole = [max(map(len, own)) for own in by_column]
    unbroken = list(map(_latex_least_width, columns, by_column))
    for limit in range(_LATEX_PAGE, _LATEX_LEAST_PROSE - 1, -1):
        widths = [max(least, min(most, limit)) for least, most in zip(unbroken, whole, strict=True)]
        total = sum(widths) + _LATEX_GAP * len(widths)
        if total <= _LATEX_PAGE:
            break
    return [own if own < most else None for own, most in zip(widths, whole, strict=True)], total


def _latex_least_width(column: TableColumn, texts: Sequence[str]) -> int:
    is_prose = not column.numeric and any(len(text) > _LATEX_PROSE for text in texts)
    return max(map(len, " ".join(texts).split() if is_prose else texts), default=0)


def _latex_alignment(column: TableColumn, wrap: int | None) -> str:
    if wrap:
        return f"p{{{wrap / 2:g}em}}"  # A character is about half an em wide.
    return "r" if column.numeric else "l"


def _latex_height(texts: Sequence[str], wraps: Sequence[int | None]) -> int:
    pairs = zip(texts, wraps, strict=True)
    return max([1, *(len(textwrap.wrap(text, wrap)) for text, wrap in pairs if wrap)])


def _latex_pages(rows: Iterable[str], heights: Iterable[int]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for row, height in zip(rows, heights, strict=True):
        if used and used + height > _LATEX_MOST_LINES:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    return pages


def _latex_groups(groups: list[tuple[str, int]]) -> list[str]:
    """The row of titles that span columns, and a rule under each."""
    cells = [rf"\multicolumn{{{n}}}{{c}}{{{_latex_text(title.strip())}}}" for title, n in groups]
    spans = zip(groups, accumulate(n for _, n in groups), strict=True)
    rules = [rf"\cmidrule(lr){{{end - n + 1}-{end}}}" for (title, n), end in spans if title.strip()]
    return [" & ".join(cells) + r" \\", " ".join(rules)] if groups else []


def to_html(blocks: Iterable[Block]) -> str:
    """A fragment without styles of its own."""
    return "\n".join(map(_html, blocks))


def _html_text(text: str) -> str:
    # Notebooks typeset $...$ as mathematics unless the signs sit in separate elements.
    return html.escape(printable(text)).replace("$", "<span>$</span>")


def _element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{_html_text(text)}</{tag}>"


def _html(block: Block) -> str:
    if isinstance(block, DataTable):
        return _html_table(block)
    if isinstance(block, Heading | Paragraph):
        return _element("h3" if isinstance(block, Heading) else "p", block.text)
    if isinstance(block, Bullets):
        return f"<ul>{''.join(_element('li', item) for item in block.items)}</ul>"
    return "<pre>" + "\n".join(html.escape(printable(line)) for line in block.lines) + "</pre>"


def _html_table(table: DataTable) -> str:
    def row(tag: str, contents: Iterable[str]) -> str:
        sides = ("right" if column.numeric else "left" for column in table.columns)
        pairs = zip(sides, contents, strict=True)
        cells = (f'<{tag} style="text-align:{side}">{content}</{tag}>' for side, content in pairs)
        return f"<tr>{''.join(cells)}</tr>"

    head = row("th", (_html_text(column.title) for column in table.columns))
    if groups := column_groups(table.columns):
        titles = (_element("th", title, f' colspan="{span}"') for title, span in groups)
        head = f"<tr>{''.join(titles)}</tr>{head}"
    rows = _escaped_rows(table, _html_text, _html_text, "<strong>%s</strong>")
    body = "".join(row("td", contents) for contents in rows)
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"


def full_title(column: TableColumn) -> str:
    """The title with its group's, for where the two cannot stand one above the other."""
    return ": ".join(filter(None, [column.group.strip(), column.title.strip()]))


def to_csv(table: DataTable) -> str:
    text = StringIO()
    write = csv_row_writer(text)
    write(printable(full_title(column)) for column in table.columns)
    for row in table.rows:
        write(map(spreadsheet_value, row))
    return text.getvalue()
