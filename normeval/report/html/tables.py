"""The page's tables, with links to the rows that they count, and copies for a paper."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, zip_longest

from normeval.auditing.ablation.shares import Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements, compared_metrics
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import grouped
from normeval.report.blocks import (
    Block,
    Cell,
    Count,
    DataTable,
    Figure,
    NamedCells,
    TableColumn,
    column_groups,
    label,
    table_of,
)
from normeval.report.html.lists import (
    CREDITED,
    DISAGREEMENTS,
    FINDINGS,
    VERDICTS,
    address,
    filters_of,
    result_address,
)
from normeval.report.html.rows import VERDICT_NAMES, rivals
from normeval.report.render.cells import row_texts
from normeval.report.render.markup import full_title, to_csv, to_latex, to_markdown
from normeval.report.views.audit import (
    attribution_table,
    moving_shares,
    reasons_table,
    side_by_side,
)
from normeval.report.views.metric_cells import title
from normeval.report.views.scores import (
    comparison_blocks,
    detail_blocks,
    signatures,
    unofficial_note,
)
from normeval.report.views.study import Standings, dataset_blocks, has_average
from normeval.scoring.results.result import Result
from normeval.verdict.reasons import REASONS

# The widest table that fits on paper, in characters. On a screen, tables.js measures instead.
_PAPER = 100


@dataclass
class PageTable:
    """A table, the blocks that explain it, and the signatures that a copy of it should cite."""

    table: DataTable
    results: Sequence[Result]
    notes: list[Block] = field(default_factory=list)

    @property
    def titles(self) -> list[str]:
        return list(map(full_title, self.table.columns))

    @property
    def groups(self) -> list[tuple[str, int]]:
        return column_groups(self.table.columns)

    @cached_property
    def texts(self) -> list[list[str]]:
        return row_texts(self.table)

    @property
    def copies(self) -> dict[str, str]:
        blocks = [self.table, *self.notes, signatures(self.results)]
        return {
            "LaTeX": to_latex(blocks),
            "Markdown": to_markdown(blocks),
            "CSV": to_csv(self.table),
        }

    @property
    def is_too_wide_for_paper(self) -> bool:
        width = 0
        for column, cells in zip(self.table.columns, self._texts_by_column(), strict=True):
            unbroken = cells if column.numeric else " ".join(cells).split()
            width += 2 + max(map(len, [*column.title.split(), *unbroken]), default=0)
        return width > _PAPER

    @property
    def sizes(self) -> list[str]:
        """The room that each column needs when the table is set a row at a time."""
        return [_size(max(map(len, texts))) for texts in self._texts_by_column()]

    @staticmethod
    def link(cell: Cell) -> str:
        """A count leads to its rows, and a score to its result."""
        if isinstance(cell, Count):
            return cell.link
        return result_address(cell.result) if isinstance(cell, Figure) and cell.result else ""

    def _texts_by_column(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.texts, strict=True)


def _size(characters: int) -> str:
    if characters <= 8:
        return "short"
    return "long" if characters <= 20 else "sentence"


def page_tables(blocks: Iterable[Block], results: Sequence[Result]) -> list[PageTable]:
    """Each table takes the blocks that follow it."""
    found: list[PageTable] = []
    for block in blocks:
        if isinstance(block, DataTable) and block.rows:
            found.append(PageTable(block, results))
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
        yield "In detail", comparison_blocks(standings[None], by)
        return
    yield "In detail", detail_blocks(results, by)
    if standings[None].results:
        heading = "On the average" if has_average(standings) else "Ranks"
        yield heading, comparison_blocks(standings[None], None)


def _linked(rows: int, link: str) -> Count:
    return Count(rows, link=link if rows else "")


def disagreement_table(results: Sequence[AuditResult], disagreements: Disagreements) -> DataTable:
    rows = []
    for key, kinds in disagreements.found.items():
        for first, second in combinations(rivals(results, *key).values(), 2):
            names = first.policy, second.policy
            own = {kind: found.count for kind, found in kinds.items() if kind.policies == names}
            filters = filters_of(first, versus=second.policy)
            cells: NamedCells = {label("Data set"): first.dataset} if first.dataset else {}
            cells[label("System")] = first.system
            cells[label("Policy A")], cells[label("Policy B")] = names
            cells[TableColumn("Rows")] = _linked(sum(own.values()), address(DISAGREEMENTS, filters))
            for metric in compared_metrics(first.resolved_policy, second.resolved_policy):
                for side, name in zip("AB", names, strict=True):
                    count = sum(n for kind, n in own.items() if (metric, name) in kind.higher)
                    wanted = filters | filters_of(first, metric=title(metric), higher=name)
                    column = TableColumn(f"{side} higher", title(metric))
                    cells[column] = _linked(count, address(DISAGREEMENTS, wanted))
            rows.append(cells)
    return table_of(rows, sectioned=True)


def share_table(result: AuditResult) -> DataTable:
    """The waterfalls' figures, and how many rows each share moved."""
    shares = moving_shares(result)
    table = attribution_table(result, shares)
    counts = [_linked(share.rows, share_address(result, share)) for share in shares]
    # The shares lie between the first row and the totals, which count no rows.
    cells: list[Cell] = ["", *counts]
    rows = [[*row, cell] for row, cell in zip_longest(table.rows, cells, fillvalue="")]
    return DataTable([*table.columns, TableColumn("Rows")], rows)


def share_address(result: AuditResult, share: Share) -> str:
    return address(CREDITED, filters_of(result, step=share.step)) if share.rows else ""


def reason_table(result: AuditResult) -> DataTable:
    table = reasons_table(result)
    rows = []
    for row, (reason, accepts, count) in zip(table.rows, result.reasons, strict=True):
        filters = filters_of(result, verdict=VERDICT_NAMES[accepts], reason=reason)
        linked = _linked(count, address(VERDICTS, filters))
        cells = [linked if isinstance(cell, Count) else cell for cell in row]
        rows.append([*cells, REASONS.get(reason, "")])
    return DataTable([*table.columns, label("Meaning")], rows)


def code_table(result: AuditResult) -> DataTable:
    rows: list[list[Cell]] = [
        [
            CODES[group.code].severity,
            group.code,
            _linked(group.rows, address(FINDINGS, filters_of(result, code=group.code))),
            CODES[group.code].meaning,
        ]
        for group in grouped(result.findings)
    ]
    return DataTable(
        [label("Severity"), label("Code"), TableColumn("Rows"), label("Meaning")], rows
    )
