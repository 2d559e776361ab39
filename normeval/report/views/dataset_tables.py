"""Systems by data sets, as a paper has them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from normeval.base.errors import counted
from normeval.report.blocks import Best, Block, Bullets, Column, Heading, Paragraph, Table, label
from normeval.report.views.score_tables import (
    UNOFFICIAL,
    Cells,
    comparison_blocks,
    detail_blocks,
    is_unofficial,
    official_choices,
    signatures,
    signed,
    table_of,
    title,
)
from normeval.scoring.results.averages import table_rows
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import Standing

SIGNIFICANT = "†"
# The space keeps it apart from a data set of that name.
_AVERAGE = "Average "

Standings = Mapping[str | None, Standing]


def study_blocks(
    results: Sequence[Result], standings: Standings, by: str | None
) -> Iterator[Block]:
    yield Paragraph(study_summary(standings))
    yield from dataset_blocks(results, standings)
    if lines := official_choices(results):
        yield Bullets(lines)
    yield from detail_blocks(results, by)
    averages = standings[None]
    if averages.tests or (averages.has_rivals and len({r.policy for r in averages.results}) > 1):
        yield Heading("On the average")
        yield from comparison_blocks(averages.results, averages.tests, None)
    yield signatures(results)


def dataset_blocks(results: Sequence[Result], standings: Standings) -> Iterator[Block]:
    """The table, and what its marks mean."""
    table = _table(results, standings)
    yield table
    legend = ["The average weighs every data set the same."]
    if any(cell.rstrip(f"{SIGNIFICANT} ").endswith(UNOFFICIAL) for cell in _figures(table)):
        legend.append(f"{UNOFFICIAL} Unofficial: a benchmark's own scorer has no such metric.")
    if any(standing.tests and standing.has_rivals for standing in standings.values()):
        legend.append(
            f"{SIGNIFICANT} Significantly under the best of its column and policy "
            "(paired test, p < 0.05; Holm-adjusted among three systems or more)."
        )
    yield Paragraph(" ".join(legend))


def _figures(table: Table) -> Iterator[str]:
    numeric = [column.numeric for column in table.columns]
    return (cell for row in table.rows for cell in compress(row, numeric))


def study_summary(standings: Standings) -> str:
    parts = []
    for dataset, standing in standings.items():
        if dataset is not None:
            sizes = dict.fromkeys((r.total, r.gold_fingerprint) for r in standing.results)
            texts = (f"{counted(total, 'question')} (golds {golds})" for total, golds in sizes)
            parts.append(f"{dataset}: {' or '.join(texts)}")
    return "; ".join(parts)


def _table(results: Sequence[Result], standings: Standings) -> Table:
    shown = {name: _metrics(own.results) for name, own in standings.items() if name is not None}
    averages = {(average.policy, average.system): average for average in standings[None].results}
    first, *others = shown.values()
    shared = [name for name in first if all(name in other for other in others)]
    shared = shared or ["exact_match", "f1"]
    by_row = table_rows(results)
    policies = list(dict.fromkeys(policy for policy, _ in by_row))
    rows = []
    for key in sorted(by_row, key=lambda key: policies.index(key[0])):
        policy, system = key
        named = next((r.resolved_policy.title for r in results if r.policy == policy), policy)
        cells = {label("Policy"): named} if len(policies) > 1 else {}
        cells[label("System")] = system
        for dataset, metrics in shown.items():
            cells |= _cells(by_row[key].get(dataset), metrics, dataset, standings[dataset])
        cells |= _cells(averages.get(key), shared, _AVERAGE, standings[None])
        rows.append(cells | _gain_cells(averages.get(key), shared))
    return table_of(rows, sectioned=len(policies) > 1)


def _metrics(results: Sequence[Result]) -> list[str]:
    """A benchmark's policy shows its official metrics alone, as a paper would."""
    own = (result.official_metrics or result.headline for result in results)
    return list(dict.fromkeys(name for names in own for name in names))


def _cells(result: Result | None, metrics: Sequence[str], group: str, standing: Standing) -> Cells:
    cells = {}
    # Unmarked cells get a space, to keep the decimal points in line.
    padding = " " if standing.tests and standing.has_rivals else ""
    for metric in metrics:
        text = "-" + padding
        if result and metric in result.metrics:
            mark = SIGNIFICANT if standing.trails_significantly(result, metric) else padding
            star = UNOFFICIAL * any(is_unofficial(part, metric) for part in result.parts)
            text = f"{result.percent(metric):.2f}{star}{mark}"
            text = Best(text) if standing.is_best(result, metric) else text
        cells[Column(title(metric), group)] = text
    return cells


def _gain_cells(average: Result | None, metrics: Sequence[str]) -> Cells:
    if not (average and average.baseline and average.delta):
        return {}
    group = f"Gain vs {average.baseline.resolved_policy.title}"
    gained = (name for name in metrics if name in average.metrics and average.baseline.has(name))
    return {Column(title(name), group): signed(average.delta.percent(name)) for name in gained}
