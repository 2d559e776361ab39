"""Systems by data sets, as a paper has them."""

from collections.abc import Iterator, Mapping, Sequence

from normeval.base.errors import counted
from normeval.report.blocks import (
    Block,
    Bullets,
    DataTable,
    Figure,
    Heading,
    NamedCells,
    Paragraph,
    TableColumn,
    gain,
    label,
    table_of,
)
from normeval.report.render.cells import (
    SIGNIFICANT,
    UNOFFICIAL,
)
from normeval.report.views.metric_cells import (
    metric_cell,
    title,
)
from normeval.report.views.scores import (
    comparison_blocks,
    detail_blocks,
    official_choices,
    proof_lines,
    signatures,
)
from normeval.scoring.results.averages import table_rows
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import Standing

# The space keeps it apart from a data set of that name.
_AVERAGE = "Average "

Standings = Mapping[str | None, Standing]


def study_blocks(
    results: Sequence[Result], standings: Standings, by: str | None
) -> Iterator[Block]:
    yield Paragraph(study_summary(standings))
    yield from dataset_blocks(results, standings)
    if lines := [*official_choices(results), *proof_lines(results)]:
        yield Bullets(lines)
    yield from detail_blocks(results, by)
    averages = standings[None]
    can_swap = averages.has_rivals and len({average.policy for average in averages.results}) > 1
    if averages.tests or can_swap:
        yield Heading("On the average")
        yield from comparison_blocks(averages.results, averages.tests, None)
    yield signatures(results)


def dataset_blocks(results: Sequence[Result], standings: Standings) -> Iterator[Block]:
    """The table, and what its marks mean."""
    table = _table(results, standings)
    yield table
    legend = ["The average weighs every data set the same."]
    figures = (cell for row in table.rows for cell in row if isinstance(cell, Figure))
    if any(figure.unofficial for figure in figures):
        legend.append(f"{UNOFFICIAL} Unofficial: a benchmark's own scorer has no such metric.")
    if any(standing.tests and standing.has_rivals for standing in standings.values()):
        legend.append(
            f"{SIGNIFICANT} Significantly under the best of its column and policy "
            "(paired test, p < 0.05; Holm-adjusted among three systems or more)."
        )
    yield Paragraph(" ".join(legend))


def study_summary(standings: Standings) -> str:
    parts = []
    for dataset, standing in standings.items():
        if dataset is not None:
            sizes = dict.fromkeys((r.total, r.gold_fingerprint) for r in standing.results)
            texts = (f"{counted(total, 'question')} (golds {golds})" for total, golds in sizes)
            parts.append(f"{dataset}: {' or '.join(texts)}")
    return "; ".join(parts)


def _table(results: Sequence[Result], standings: Standings) -> DataTable:
    shown = {name: _metrics(own.results) for name, own in standings.items() if name is not None}
    averages = {(average.policy, average.system): average for average in standings[None].results}
    shared = _shared_metrics(list(shown.values()))
    by_row = table_rows(results)
    policies = list(dict.fromkeys(policy for policy, _ in by_row))
    rows = []
    for key in sorted(by_row, key=lambda key: policies.index(key[0])):
        policy, system = key
        cells: NamedCells = {}
        if len(policies) > 1:
            cells[label("Policy")] = _policy_title(policy, results)
        cells[label("System")] = system
        for dataset, metrics in shown.items():
            cells |= _cells(by_row[key].get(dataset), metrics, dataset, standings[dataset])
        cells |= _cells(averages.get(key), shared, _AVERAGE, standings[None])
        rows.append(cells | _gain_cells(averages.get(key), shared))
    return table_of(rows, sectioned=len(policies) > 1)


def _policy_title(name: str, results: Sequence[Result]) -> str:
    """A row under `official` has no one policy, and keeps that name."""
    return next((own.resolved_policy.title for own in results if own.policy == name), name)


def _shared_metrics(by_dataset: Sequence[Sequence[str]]) -> list[str]:
    first, *others = by_dataset
    shared = [name for name in first if all(name in other for other in others)]
    return shared or ["exact_match", "f1"]


def _metrics(results: Sequence[Result]) -> list[str]:
    """A benchmark's policy shows its official metrics alone, as a paper would."""
    own = (result.official_metrics or result.headline for result in results)
    return list(dict.fromkeys(name for names in own for name in names))


def _cells(
    result: Result | None, metrics: Sequence[str], group: str, standing: Standing
) -> NamedCells:
    cells: NamedCells = {}
    is_tested = bool(standing.tests) and standing.has_rivals
    for metric in metrics:
        column = TableColumn(title(metric), group, room_for="significant" if is_tested else None)
        if result:
            cells[column] = metric_cell(result, result.totals, metric, standing=standing)
        else:
            cells[column] = None
    return cells


def _gain_cells(average: Result | None, metrics: Sequence[str]) -> NamedCells:
    if not (average and average.baseline and average.delta):
        return {}
    group = f"Gain vs {average.baseline.resolved_policy.title}"
    gained = (name for name in metrics if name in average.metrics and average.baseline.has(name))
    return {TableColumn(title(name), group): gain(average.delta.percent(name)) for name in gained}
