"""Scores for people, as blocks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from normeval.base.errors import counted
from normeval.policy.loader import OFFICIAL
from normeval.report.blocks import (
    Block,
    Bounds,
    Bullets,
    Count,
    DataTable,
    Figure,
    NamedCells,
    Paragraph,
    PValue,
    TableColumn,
    Unrounded,
    Verbatim,
    gain,
    label,
    table_of,
)
from normeval.report.render.cells import (
    UNOFFICIAL,
)
from normeval.report.views.metric_cells import (
    is_unofficial,
    metric_cells,
    shown_metrics,
    title,
)
from normeval.report.views.score_data import Ranks
from normeval.scoring.results.averages import Average
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import (
    PairedTest,
    ranks,
    swaps,
    with_baselines,
)


def score_blocks(
    results: Sequence[Result], tests: Sequence[PairedTest], by: str | None
) -> Iterator[Block]:
    yield Paragraph(summary(results))
    yield _result_table(results, lambda result: [_score_cells(result, results)])
    yield from unofficial_note(results)
    if lines := list(_remarks(results)):
        yield Bullets(lines)
    yield from comparison_blocks(results, tests, by)
    yield signatures(results)


def detail_blocks(results: Sequence[Result], by: str | None) -> Iterator[Block]:
    """Whichever of the samples, the breakdown and the thresholds there are."""
    if results[0].samples:
        yield _result_table(results, lambda result: [_sample_cells(result)])
    if by is not None:
        yield _result_table(results, lambda result: _breakdown(result, results, by))
    if results[0].best_thresholds:
        yield _result_table(results, lambda result: [_threshold_cells(result)])


def comparison_blocks(
    results: Sequence[Result], tests: Sequence[PairedTest], by: str | None
) -> Iterator[Block]:
    """The details, and whichever of the intervals, ranks and tests there are."""
    if not isinstance(results[0], Average):
        yield from detail_blocks(results, by)
    if results[0].intervals:
        yield _result_table(results, lambda result: [_interval_cells(result)])
    if len({result.system for result in results}) > 1:
        yield from _ranking(with_baselines(results))
    if tests:
        yield paired_test_table(tests)
    if results[0].intervals:
        yield Paragraph(
            "Intervals and two-sided tests by Gaffke's method. For yes/no scores these are "
            "Clopper-Pearson intervals and McNemar's exact test."
        )


def unofficial_note(results: Sequence[Result]) -> Iterator[Paragraph]:
    if any(is_unofficial(r, metric) for r in results for metric in shown_metrics(results)):
        yield Paragraph(f"{UNOFFICIAL} Unofficial: the benchmark's own scorer has no such metric.")


def summary(results: Sequence[Result]) -> str:
    systems: dict[str, list[str]] = {}
    for result in {result.system: result for result in results}.values():
        text = counted(result.total, "question")
        if samples := result.samples:
            each = str(samples.fewest)
            if samples.most != samples.fewest:
                each += f" to {samples.most}"
            text += f", {each} sample{'s' * (samples.most > 1)} each"
        if unanswerable := result.groups["no_answer"].total:
            text += f", {unanswerable:,} unanswerable"
        if result.missing:
            text += f", {result.missing:,} with no prediction"
        systems.setdefault(f"{text} (golds {result.gold_fingerprint})", []).append(result.system)
    return "; ".join(f"{', '.join(names)}: {text}" for text, names in systems.items())


def official_choices(results: Sequence[Result]) -> list[str]:
    chosen = {r.dataset or r.system: r.policy for r in results if OFFICIAL in r.asked_as}
    pairs = ", ".join(f"{name} takes {policy}" for name, policy in chosen.items())
    return [f"Official policies: {pairs}."] if chosen else []


def signatures(results: Sequence[Result]) -> Verbatim:
    return Verbatim(list(dict.fromkeys(result.signature for result in results)))


def _result_table(
    results: Sequence[Result], rows_of: Callable[[Result], list[NamedCells]]
) -> DataTable:
    several = len({result.system for result in results}) > 1
    rows = []
    for result in results:
        names: NamedCells = {}
        if result.dataset:
            names[label("Data set")] = result.dataset
        if several:
            names[label("System")] = result.system
        names[label("Policy")] = result.resolved_policy.title
        rows += [names | cells for cells in rows_of(result)]
    return table_of(rows, sectioned=several or bool(results[0].dataset))


def _score_cells(result: Result, results: Sequence[Result]) -> NamedCells:
    cells = metric_cells(result, result.totals, results)
    if result.delta and result.baseline:
        group = f"Gain vs {result.baseline.resolved_policy.title}"
        cells |= metric_cells(result, result.delta, results, group, is_gain=True)
    if any(other.groups["no_answer"].total for other in results):
        cells |= metric_cells(result, result.groups["has_answer"], results, "Has answer")
        cells |= metric_cells(result, result.groups["no_answer"], results, "No answer")
    return cells


def _sample_cells(result: Result) -> NamedCells:
    if not result.samples:
        return {}
    cells: NamedCells = {TableColumn("Majority"): Figure(result.samples.majority)}
    for k, value in result.samples.pass_at.items():
        cells[TableColumn(f"pass@{k}")] = Figure(value)
    return cells


def _breakdown(result: Result, results: Sequence[Result], by: str) -> list[NamedCells]:
    # The space keeps a field that is called Policy or System apart from those columns.
    field, rows = label(f"{by} "), TableColumn("Rows")
    return [
        {field: value, rows: Count(totals.total), **metric_cells(result, totals, results)}
        for value, totals in result.by.items()
    ]


def _threshold_cells(result: Result) -> NamedCells:
    cells: NamedCells = {}
    for metric, best in result.best_thresholds.items():
        cells[TableColumn("Score", f"Best {title(metric)}")] = Figure(best.score)
        cells[TableColumn("Threshold", f"Best {title(metric)}")] = Unrounded(best.threshold)
    return cells


def _interval_cells(result: Result) -> NamedCells:
    cells: NamedCells = {}
    for metric, (low, high) in result.intervals.items():
        bounds = Bounds(low, high, unofficial=is_unofficial(result, metric))
        cells[TableColumn(f"{title(metric)}, 95% interval")] = bounds
    return cells


def proof_lines(results: Sequence[Result]) -> Iterator[str]:
    for result in (own for own in results if own.checked_rows):
        total = result.samples.total if result.samples else result.total
        share = "all" if result.checked_rows == total else f"{result.checked_rows:,} of"
        yield f"{result.label}: equals the file's own scores on {share} {counted(total, 'row')}."


def _remarks(results: Sequence[Result]) -> Iterator[str]:
    yield from proof_lines(results)
    for result in results:
        if selected := result.tally.selected:
            rows = ", ".join(f"{name} {count:,}" for name, count in selected.most_common())
            yield f"{result.label}: rows by policy: {rows}."
        if counts := result.extraction:
            total = result.samples.total if result.samples else result.total
            yield (
                f"{result.label}: extraction changed {counts['changed']:,} "
                f"of {total:,} predictions and emptied {counts['emptied']:,}."
            )


def _ranking(results: Sequence[Result]) -> Iterator[Block]:
    by_metric = {metric: ranks(results, metric) for metric in shown_metrics(results)}
    # Under `official`, a file may be alone with its policy.
    policies = [policy for policy, ranked in by_metric["f1"].items() if len(ranked) > 1]
    if not policies:
        return
    systems = dict.fromkeys(result.system for result in results)
    yield table_of([_rank_cells(system, policies, by_metric) for system in systems])
    if lines := _swap_lines(results):
        yield Bullets(lines)
    elif len(policies) > 1:
        yield Paragraph("No two systems swap places between these policies.")


def _rank_cells(system: str, policies: Sequence[str], by_metric: Ranks) -> NamedCells:
    cells: NamedCells = {label("Rank"): system}
    for policy, metric in product(policies, by_metric):
        if policy in by_metric[metric]:
            rank = by_metric[metric][policy].get(system)
            cells[TableColumn(title(metric), policy)] = Unrounded(rank) if rank else None
    return cells


def _swap_lines(results: Sequence[Result]) -> list[str]:
    swapped: dict[tuple[tuple[str, str], tuple[str, str]], list[str]] = {}
    for swap in swaps(results):
        swapped.setdefault((swap.systems, swap.policies), []).append(title(swap.metric))
    return [
        f"{first} and {second} swap on {' and '.join(metrics)}: {first} leads under "
        f"{before}, {second} under {after}."
        for ((first, second), (before, after)), metrics in swapped.items()
    ]


def paired_test_table(tests: Sequence[PairedTest]) -> DataTable:
    rows = []
    for test in tests:
        between_policies = test.systems[0] == test.systems[1]
        first, second = test.policies if between_policies else test.systems
        shared = test.systems[0] if between_policies else f"Under {test.policies[0]}"
        cells: NamedCells = {
            label("Within"): shared,
            label("Paired test"): f"{second} vs {first}",
            label("Metric"): title(test.metric),
            TableColumn("Gain"): gain(test.difference),
            TableColumn("95% interval"): Bounds(*test.interval, is_gain=True),
            TableColumn("p"): PValue(test.p_value),
        }
        if test.p_holm is not None:
            cells[TableColumn("Holm p")] = PValue(test.p_holm)
        rows.append(cells)
    return table_of(rows, sectioned=True)
