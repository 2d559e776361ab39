"""Scores for people, as blocks."""

from collections.abc import Callable, Iterator, Sequence

from normeval.base.errors import counted
from normeval.policy.loader import OFFICIAL
from normeval.report.blocks import Block, Bullets, Column, Paragraph, Table, Verbatim, label
from normeval.scoring.results.averages import Average
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import (
    PairedTest,
    headline_metrics,
    ranks,
    swaps,
    with_baselines,
)
from normeval.scoring.totals import Totals
from normeval.stats.intervals import RESAMPLES, SEED, Interval

TITLES = {
    "exact_match": "EM",
    "f1": "F1",
    "precision": "Precision",
    "recall": "Recall",
    "contains": "Contains",
    "accepted": "Accepted",
}
UNOFFICIAL = "*"

Cells = dict[Column, str]


def score_blocks(
    results: Sequence[Result], tests: Sequence[PairedTest], by: str | None
) -> Iterator[Block]:
    yield Paragraph(summary(results))
    yield _result_table(results, lambda result: [_cells(result, results)])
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
            "Gaffke intervals (Clopper-Pearson for yes/no scores) and two-sided sign-flip tests: "
            f"{RESAMPLES:,} resamples, seed {SEED}."
        )


def unofficial_note(results: Sequence[Result]) -> Iterator[Paragraph]:
    if any(is_unofficial(r, metric) for r in results for metric in shown_metrics(results)):
        yield Paragraph(f"{UNOFFICIAL} Unofficial: the benchmark's own scorer has no such metric.")


def summary(results: Sequence[Result]) -> str:
    systems: dict[str, list[str]] = {}
    for result in {result.system: result for result in results}.values():
        text = counted(result.total, "question")
        if samples := result.samples:
            each = (
                samples.fewest
                if samples.fewest == samples.most
                else f"{samples.fewest} to {samples.most}"
            )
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


def title(metric: str) -> str:
    return TITLES.get(metric, metric)


def signed(points: float) -> str:
    return f"{points:+z.2f}"


def table_of(rows: Sequence[Cells], sectioned: bool) -> Table:
    """A row that lacks a column has a dash there."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return Table(columns, [[row.get(c, "-") for c in columns] for row in rows], sectioned)


def _result_table(results: Sequence[Result], rows_of: Callable[[Result], list[Cells]]) -> Table:
    several = len({result.system for result in results}) > 1
    rows = [
        ({label("Data set"): result.dataset} if result.dataset else {})
        | ({label("System"): result.system} if several else {})
        | {label("Policy"): result.resolved_policy.title}
        | cells
        for result in results
        for cells in rows_of(result)
    ]
    return table_of(rows, sectioned=several or bool(results[0].dataset))


def shown_metrics(results: Sequence[Result]) -> list[str]:
    """The headline metrics. If all the policies are benchmarks', their official ones lead."""
    official = [result.official_metrics for result in results]
    leading = [name for names in official for name in names or ()] if all(official) else []
    return list(dict.fromkeys([*leading, *headline_metrics(results)]))


def is_unofficial(result: Result, metric: str) -> bool:
    official = result.official_metrics
    return official is not None and metric not in official and metric in result.metrics


def _metric_cells(
    totals: Totals,
    result: Result,
    results: Sequence[Result],
    group: str = "",
    spell: Callable[[float], str] = "{:.2f}".format,
) -> Cells:
    cells = {}
    for metric in shown_metrics(results):
        # The other rows get a space, to keep the decimal points in line.
        padding = " " if any(is_unofficial(other, metric) for other in results) else ""
        mark = UNOFFICIAL if is_unofficial(result, metric) else padding
        has_value = metric in result.metrics and metric in totals.sums
        text = spell(totals.percent(metric)) + mark if has_value else "-"
        cells[Column(title(metric), group)] = text
    return cells


def _cells(result: Result, results: Sequence[Result]) -> Cells:
    cells = _metric_cells(result.totals, result, results)
    if result.delta and result.baseline:
        group = f"Gain vs {result.baseline.resolved_policy.title}"
        cells |= _metric_cells(result.delta, result, results, group, signed)
    if any(other.groups["no_answer"].total for other in results):
        cells |= _metric_cells(result.groups["has_answer"], result, results, "Has answer")
        cells |= _metric_cells(result.groups["no_answer"], result, results, "No answer")
    return cells


def _sample_cells(result: Result) -> Cells:
    if not result.samples:
        return {}
    cells = {Column(f"pass@{k}"): f"{value:.2f}" for k, value in result.samples.pass_at.items()}
    return {Column("Majority"): f"{result.samples.majority:.2f}"} | cells


def _breakdown(result: Result, results: Sequence[Result], by: str) -> list[Cells]:
    return [
        # The space keeps a field that is called Policy or System apart from those columns.
        {label(f"{by} "): value, Column("Rows"): f"{totals.total:,}"}
        | _metric_cells(totals, result, results)
        for value, totals in result.by.items()
    ]


def _threshold_cells(result: Result) -> Cells:
    cells = {}
    for metric, best in result.best_thresholds.items():
        cells[Column("Score", f"Best {title(metric)}")] = f"{best.score:.2f}"
        cells[Column("Threshold", f"Best {title(metric)}")] = repr(best.threshold)
    return cells


def _interval_cells(result: Result) -> Cells:
    return {
        Column(f"{title(metric)}, 95% interval"): f"{interval.low:.2f} to {interval.high:.2f}"
        + UNOFFICIAL * is_unofficial(result, metric)
        for metric, interval in result.intervals.items()
    }


def _remarks(results: Sequence[Result]) -> Iterator[str]:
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
    places = [
        (policy, metric)
        for policy in policies
        for metric in by_metric
        if policy in by_metric[metric]
    ]
    yield Table(
        [label("Rank"), *(Column(title(metric), policy) for policy, metric in places)],
        [
            [
                system,
                *(str(by_metric[metric][policy].get(system, "-")) for policy, metric in places),
            ]
            for system in dict.fromkeys(result.system for result in results)
        ],
    )
    swapped: dict[tuple[tuple[str, str], tuple[str, str]], list[str]] = {}
    for swap in swaps(results):
        swapped.setdefault((swap.systems, swap.policies), []).append(title(swap.metric))
    if swapped:
        yield Bullets(
            [
                f"{first} and {second} swap on {' and '.join(metrics)}: {first} leads under "
                f"{before}, {second} under {after}."
                for ((first, second), (before, after)), metrics in swapped.items()
            ]
        )
    elif len(policies) > 1:
        yield Paragraph("No two systems swap places between these policies.")


def paired_test_table(tests: Sequence[PairedTest]) -> Table:
    rows = []
    for test in tests:
        between_policies = test.systems[0] == test.systems[1]
        first, second = test.policies if between_policies else test.systems
        shared = test.systems[0] if between_policies else f"Under {test.policies[0]}"
        cells = {
            label("Within"): shared,
            label("Paired test"): f"{second} vs {first}",
            label("Metric"): title(test.metric),
            Column("Gain"): signed(test.difference),
            Column("95% interval"): signed_interval(test.interval),
            Column("p"): p_text(test.p_value),
        }
        rows.append(
            cells | ({} if test.p_holm is None else {Column("Holm p"): p_text(test.p_holm)})
        )
    return table_of(rows, sectioned=True)


def p_text(p_value: float) -> str:
    return "<0.0001" if p_value < 0.0001 else f"{p_value:.4f}"


def signed_interval(interval: Interval) -> str:
    return f"{signed(interval.low)} to {signed(interval.high)}"
