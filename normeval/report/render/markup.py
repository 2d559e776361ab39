"""Blocks as Markdown, LaTeX or HTML, with users' text escaped for each."""

import html
import re
from collections.abc import Callable, Iterable
from itertools import accumulate

from normeval.report.blocks import Best, Block, Bullets, Heading, Paragraph, Table, printable

# A column with a longer text wraps.
_LATEX_LINE = 40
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
        "`": r"\textasciigrave{}",
    }
)


def _cells(row: Iterable[str], escape: Callable[[str], str], bold: str) -> list[str]:
    return [bold % escape(cell.strip()) if isinstance(cell, Best) else escape(cell) for cell in row]


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks))


def _markdown_text(text: str) -> str:
    # An underscore between letters cannot start emphasis, and step names are full of them.
    escaped = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return html.escape(escaped, quote=False)


def _markdown_line(text: str) -> str:
    """At the start of a line, a sign or a number could also open a list."""
    return re.sub(r"^(\d*)([-+.)])(?= |$)", r"\1\\\2", _markdown_text(text.strip()))


def _markdown(block: Block) -> str:
    if isinstance(block, Table):
        titles = [f"{c.group.strip()}: {c.title}" if c.group else c.title for c in block.columns]
        head, *body = (_cells(row, _markdown_text, "**%s**") for row in [titles, *block.rows])
        rule = ["---:" if column.numeric else "---" for column in block.columns]
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])
    if isinstance(block, Heading):
        return f"### {_markdown_text(block.text)}"
    if isinstance(block, Paragraph):
        return _markdown_line(block.text)
    if isinstance(block, Bullets):
        return "\n".join(f"- {_markdown_line(item)}" for item in block.items)
    body_text = "\n".join(map(printable, block.lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body_text))])
    return f"{fence}\n{body_text}\n{fence}"


def to_latex(blocks: Iterable[Block]) -> str:
    """Tables need the booktabs package. Everything else becomes a comment."""
    return "\n\n".join(map(_latex, blocks))


def _latex_text(text: str) -> str:
    return printable(text).translate(_LATEX).replace("--", "-{}-")


def _latex(block: Block) -> str:
    if not isinstance(block, Table):
        if isinstance(block, Heading | Paragraph):
            return f"% {printable(block.text)}"
        lines = block.items if isinstance(block, Bullets) else block.lines
        return "\n".join(f"% {printable(line)}" for line in lines)
    titles = [column.title for column in block.columns]
    rows = (_cells(row, _latex_text, r"\textbf{%s}") for row in [titles, *block.rows])
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    alignment = "".join(_latex_column(block, n) for n in range(len(block.columns)))
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            *_latex_groups(block.groups()),
            head,
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    )


def _latex_column(table: Table, position: int) -> str:
    if table.columns[position].numeric:
        return "r"
    is_prose = any(len(row[position]) > _LATEX_LINE for row in table.rows)
    return r"p{0.2\linewidth}" if is_prose else "l"


def _latex_groups(groups: list[tuple[str, int]]) -> list[str]:
    """The row of titles that span columns, and a rule under each."""
    cells = [rf"\multicolumn{{{n}}}{{c}}{{{_latex_text(title.strip())}}}" for title, n in groups]
    spans = zip(groups, accumulate(n for _, n in groups), strict=True)
    rules = [rf"\cmidrule(lr){{{end - n + 1}-{end}}}" for (title, n), end in spans if title.strip()]
    return [" & ".join(cells) + r" \\", " ".join(rules)] if groups else []


def to_html(blocks: Iterable[Block]) -> str:
    """A fragment without styles of its own."""
    return "\n".join(map(_html, blocks))


def _element(tag: str, text: str, attributes: str = "") -> str:
    # Notebooks typeset $...$ as mathematics unless the signs sit in separate elements.
    content = html.escape(printable(text)).replace("$", "<span>$</span>")
    if isinstance(text, Best):
        content = f"<strong>{content}</strong>"
    return f"<{tag}{attributes}>{content}</{tag}>"


def _html(block: Block) -> str:
    if isinstance(block, Table):
        styles = [f' style="text-align:{"right" if c.numeric else "left"}"' for c in block.columns]
        groups = "".join(_element("th", title, f' colspan="{n}"') for title, n in block.groups())
        titles = "".join(
            map(_element, ["th"] * len(styles), [c.title for c in block.columns], styles)
        )
        rows = ("".join(map(_element, ["td"] * len(styles), row, styles)) for row in block.rows)
        head = "".join(f"<tr>{cells}</tr>" for cells in (groups, titles) if cells)
        body = "".join(f"<tr>{cells}</tr>" for cells in rows)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
    if isinstance(block, Heading | Paragraph):
        return _element("h3" if isinstance(block, Heading) else "p", block.text)
    if isinstance(block, Bullets):
        return f"<ul>{''.join(_element('li', item) for item in block.items)}</ul>"
    return "<pre>" + "\n".join(html.escape(printable(line)) for line in block.lines) + "</pre>"
