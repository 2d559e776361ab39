"""Systems by data sets, as a paper has them."""

from collections.abc import Iterator, Mapping, Sequence

from normeval.report.blocks import (
    Block,
    Bullets,
    DataTable,
    Figure,
    Heading,
    NamedCells,
    Paragraph,
    TableColumn,
    label,
    table_of,
)
from normeval.report.views.metric_cells import marked_title, metric_cell, title
from normeval.report.views.paired_tests import brief_tests
from normeval.report.views.scores import (
    detail_blocks,
    has_gains,
    legend,
    official_choices,
    question_count,
    remarks,
    signatures,
    swap_lines,
)
from normeval.scoring.results.averages import table_rows
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import Standing

# The space keeps it apart from a data set of that name.
_AVERAGE = "Average "

Standings = Mapping[str | None, Standing]


def study_blocks(
    results: Sequence[Result], standings: Standings, by: str | None, with_tests: bool
) -> Iterator[Block]:
    """Markup for a paper comes without the tests."""
    averages = standings[None]
    yield Paragraph(study_summary(standings))
    yield from dataset_blocks(results, standings)
    if lines := [*official_choices(results), *remarks(results)]:
        yield Bullets(lines)
    yield from detail_blocks(results, by)
    overall: list[Block] = []
    if averages.results and (lines := swap_lines(averages.results)):
        overall.append(Bullets(lines))
    if averages.tests and with_tests:
        overall += brief_tests(averages)
    if overall and has_average(standings):
        yield Heading("On the average")
    yield from overall
    yield signatures(results)


def has_average(standings: Standings) -> bool:
    """That of one data set would only repeat it."""
    return sum(dataset is not None for dataset in standings) > 1


def dataset_blocks(results: Sequence[Result], standings: Standings) -> Iterator[Block]:
    """The table, and what its marks mean."""
    table = _table(results, standings)
    yield table
    weights = ["The average weighs every data set the same."] if has_average(standings) else []
    if notes := [*weights, *legend(table, results)]:
        yield Paragraph(" ".join(notes))


def study_summary(standings: Standings) -> str:
    return "; ".join(
        f"{dataset}: {' or '.join(dict.fromkeys(map(_size, standing.results)))}"
        for dataset, standing in standings.items()
        if dataset is not None
    )


def _size(result: Result) -> str:
    return f"{question_count(result)} (golds {result.gold_fingerprint})"


def _table(results: Sequence[Result], standings: Standings) -> DataTable:
    shown = {name: _metrics(own.results) for name, own in standings.items() if name is not None}
    averages = {(average.policy, average.system): average for average in standings[None].results}
    chosen, stored = results[0].chosen_metrics, results[0].stored_metrics
    shared = chosen or _shared_metrics(list(shown.values()), stored)
    by_row = table_rows(results)
    policies = list(dict.fromkeys(policy for policy, _ in by_row))
    names = {result.system: result.system_title for result in results}
    rows = []
    for key in sorted(by_row, key=lambda key: policies.index(key[0])):
        policy, system = key
        cells: NamedCells = {}
        if len(policies) > 1:
            cells[label("Policy")] = _policy_title(policy, results)
        cells[label("System")] = names[system]
        for dataset, metrics in shown.items():
            cells |= _cells(by_row[key].get(dataset), metrics, dataset, standings[dataset])
        if has_average(standings) and averages:
            cells |= _cells(averages.get(key), shared, _AVERAGE, standings[None])
        if has_gains(results):
            cells |= _gain_cells(averages.get(key), shared)
        rows.append(cells)
    return table_of(rows, sectioned=len(policies) > 1)


def _policy_title(name: str, results: Sequence[Result]) -> str:
    """A row under `official` has no one policy, and keeps that name."""
    return next((own.resolved_policy.title for own in results if own.policy == name), name)


def _shared_metrics(by_dataset: Sequence[Sequence[str]], stored: Sequence[str]) -> list[str]:
    first, *others = by_dataset
    shared = [name for name in first if all(name in other for other in others)]
    has_ours = any(name not in stored for name in shared)
    return shared if has_ours else ["exact_match", "f1", *shared]


def _metrics(results: Sequence[Result]) -> list[str]:
    """Unless they were chosen, a benchmark's policy shows its official metrics, as a paper does."""
    if chosen := results[0].chosen_metrics:
        return [name for name in chosen if any(name in result.metrics for result in results)]
    own = (name for result in results for name in result.official_metrics or result.headline)
    return list(dict.fromkeys([*own, *results[0].stored_metrics]))


def _cells(
    result: Result | None, metrics: Sequence[str], group: str, standing: Standing
) -> NamedCells:
    cells: NamedCells = {}
    for metric in metrics:
        column = TableColumn(marked_title(metric, standing.results[0]), group)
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
    return {
        TableColumn(title(name), group): Figure(
            average.delta.percent(name), is_gain=True, result=average
        )
        for name in gained
    }
