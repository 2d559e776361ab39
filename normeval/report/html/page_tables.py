"""The page's tables, each with its text as LaTeX, Markdown and CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from io import StringIO
from itertools import combinations, zip_longest
from typing import Self

from normeval.auditing.ablation.shares import Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements, compared_metrics
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import grouped
from normeval.base.output_files import csv_row_writer
from normeval.report.blocks import Block, Column, Table, label, printable
from normeval.report.html.page_lists import address, mark_of
from normeval.report.html.page_rows import CREDITED, DISAGREEMENTS, FINDINGS, rivals
from normeval.report.render.markup import to_latex, to_markdown
from normeval.report.views.audit_tables import attribution_table, reasons_table, side_by_side
from normeval.report.views.dataset_tables import SIGNIFICANT, Standings, dataset_blocks
from normeval.report.views.score_tables import (
    UNOFFICIAL,
    comparison_blocks,
    detail_blocks,
    signatures,
    table_of,
    title,
    unofficial_note,
)
from normeval.scoring.results.result import Result
from normeval.verdict.reasons import REASONS

# The widest tables that fit, in characters. A wider one is shown there a row at a time.
_ROOM = {"over-phone": 36, "over-paper": 100}
_NUMBER = re.compile(r"[+-]?\d[\d,]*(\.\d+)?")


class Link(str):
    """A cell that leads to the rows that it counts."""

    href: str

    def __new__(cls, rows: int, href: str) -> Self:
        cell = super().__new__(cls, f"{rows:,}")
        cell.href = href if rows else ""
        return cell


@dataclass
class Exhibit:
    """A table, the blocks that explain it, and the signatures that a copy of it should cite."""

    table: Table
    results: Sequence[Result]
    notes: list[Block] = field(default_factory=list)

    @property
    def titles(self) -> list[str]:
        columns = ((c.group.strip(), c.title.strip()) for c in self.table.columns)
        return [": ".join(filter(None, parts)) for parts in columns]

    @property
    def copies(self) -> dict[str, str]:
        blocks = [self.table, *self.notes, signatures(self.results)]
        return {"LaTeX": to_latex(blocks), "Markdown": to_markdown(blocks), "CSV": self._csv()}

    @property
    def overflows(self) -> list[str]:
        width = 0
        for column, cells in zip(self.table.columns, self._cells, strict=True):
            unbroken = cells if column.numeric else " ".join(cells).split()
            width += 2 + max(map(len, [*column.title.split(), *unbroken]), default=0)
        return [name for name, room in _ROOM.items() if width > room]

    @property
    def sizes(self) -> list[str]:
        """The room that each column needs when the table is set a row at a time."""
        lengths = (max(map(len, cells)) for cells in self._cells)
        return ["short" if n <= 8 else "long" if n <= 20 else "sentence" for n in lengths]

    @property
    def _cells(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.table.rows, strict=True)

    def _csv(self) -> str:
        text = StringIO()
        write = csv_row_writer(text)
        write(map(printable, self.titles))
        for row in self.table.rows:
            write(map(_value, self.table.columns, row))
        return text.getvalue()


def _value(column: Column, cell: str) -> str | Decimal:
    """A figure stays a number in a spreadsheet, without the marks of its table."""
    figure = cell.rstrip(f" {UNOFFICIAL}{SIGNIFICANT}")
    if column.numeric and _NUMBER.fullmatch(figure):
        return Decimal(figure.replace(",", ""))
    return "" if column.numeric and figure == "-" else printable(cell.strip())


def exhibits(blocks: Iterable[Block], results: Sequence[Result]) -> list[Exhibit]:
    """Each table takes the blocks that follow it."""
    found: list[Exhibit] = []
    for block in blocks:
        if isinstance(block, Table) and block.rows:
            found.append(Exhibit(block, results))
        elif found:
            found[-1].notes.append(block)
    return found


def overview(
    results: Sequence[AuditResult], standings: Standings, by: str | None
) -> Iterator[tuple[str, Iterable[Block]]]:
    """The tables that set the results against each other, under their headings."""
    if results[0].dataset:
        yield "Systems by data sets", dataset_blocks(results, standings)
    if len(results) > 1:
        yield "Side by side", [side_by_side(results), *unofficial_note(results)]
    if not results[0].dataset:
        yield "In detail", comparison_blocks(results, (), by)
        return
    yield "In detail", detail_blocks(results, by)
    if averages := standings[None].results:
        yield "On the average", comparison_blocks(averages, (), None)


def disagreement_table(results: Sequence[AuditResult], disagreements: Disagreements) -> Table:
    rows = []
    for key, kinds in disagreements.found.items():
        for first, second in combinations(rivals(results, *key).values(), 2):
            names = first.policy, second.policy
            own = {kind: found.count for kind, found in kinds.items() if kind.policies == names}
            mark = mark_of(first, versus=second.policy)
            cells = {label("Data set"): first.dataset} if first.dataset else {}
            cells[label("System")] = first.system
            cells |= dict(zip((label("Policy A"), label("Policy B")), names, strict=True))
            cells[Column("Rows")] = Link(sum(own.values()), address(DISAGREEMENTS, mark))
            for metric in compared_metrics(first.resolved_policy, second.resolved_policy):
                for side, name in zip("AB", names, strict=True):
                    count = sum(n for kind, n in own.items() if (metric, name) in kind.higher)
                    wanted = mark | mark_of(first, metric=title(metric), higher=name)
                    column = Column(f"{side} higher", title(metric))
                    cells[column] = Link(count, address(DISAGREEMENTS, wanted))
            rows.append(cells)
    return table_of(rows, sectioned=True)


def share_table(result: AuditResult) -> Table:
    """The waterfalls' figures, and how many rows each share moved."""
    table = attribution_table(result, result.attribution)
    counts = ["", *(Link(share.rows, share_address(result, share)) for share in result.attribution)]
    rows = [[*row, count] for row, count in zip_longest(table.rows, counts, fillvalue="")]
    return Table([*table.columns, Column("Rows")], rows)


def share_address(result: AuditResult, share: Share) -> str:
    return address(CREDITED, mark_of(result, step=share.step)) if share.rows else ""


def reason_table(result: AuditResult) -> Table:
    table = reasons_table(result)
    rows = [[*row, REASONS.get(row[0], "")] for row in table.rows]
    return Table([*table.columns, label("Meaning")], rows)


def code_table(result: AuditResult) -> Table:
    rows = [
        [
            CODES[group.code].severity,
            group.code,
            Link(group.rows, address(FINDINGS, mark_of(result, code=group.code))),
            CODES[group.code].meaning,
        ]
        for group in grouped(result.findings)
    ]
    return Table([label("Severity"), label("Code"), Column("Rows"), label("Meaning")], rows)
