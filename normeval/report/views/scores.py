"""Scores for people, as blocks."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, count, product
from math import ceil, inf

from normeval.base.errors import counted, in_words
from normeval.policy.loader import OFFICIAL
from normeval.report.blocks import (
    Block,
    Bullets,
    Count,
    DataTable,
    Figure,
    NamedCells,
    Paragraph,
    TableColumn,
    Unrounded,
    Verbatim,
    label,
    table_of,
)
from normeval.report.render.cells import SIGNIFICANT, STORED, UNOFFICIAL
from normeval.report.views.metric_cells import is_unofficial, metric_cells, shown_metrics, title
from normeval.report.views.paired_tests import brief_tests
from normeval.report.views.score_data import Ranks
from normeval.scoring.results.averages import Average
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import Standing, ranks, swaps, with_baselines

_MOST_SWAPS = 4
_THRESHOLD_DECIMALS = 4
_UNOFFICIAL_NOTE = f"{UNOFFICIAL} Unofficial: the benchmark's own scorer has no such metric."


def score_blocks(standing: Standing, by: str | None, with_tests: bool) -> Iterator[Block]:
    """One table, and one more for a breakdown. Markup for a paper comes without the tests."""
    results = standing.results
    yield Paragraph(summary(results))
    table = _result_table(
        results, lambda result: [_score_cells(result, standing) | _detail_cells(result, results)]
    )
    yield table
    if notes := legend(table, results):
        yield Paragraph(" ".join(notes))
    if lines := [*remarks(results), *swap_lines(results)]:
        yield Bullets(lines)
    yield from _breakdown_blocks(results, by)
    if with_tests:
        yield from brief_tests(standing)
    yield signatures(results)


def detail_blocks(results: Sequence[Result], by: str | None) -> Iterator[Block]:
    """What `score_blocks` gives beside the scores, for reports whose main table has no room."""
    if any(_detail_cells(result, results) for result in results):
        yield _result_table(results, lambda result: [_detail_cells(result, results)])
    yield from _breakdown_blocks(results, by)


def comparison_blocks(standing: Standing, by: str | None) -> Iterator[Block]:
    """For an audit: the details, and whichever of the intervals and ranks there are."""
    results = standing.results
    # The table of a study has the averages' intervals.
    if not isinstance(results[0], Average):
        yield from detail_blocks(results, by)
        if results[0].intervals:
            table = _result_table(
                results, lambda own: [metric_cells(own, own.totals, results, standing=standing)]
            )
            yield from (table, Paragraph(" ".join(legend(table, results))))
    if standing.has_rivals:
        yield from _ranking(results)


def legend(table: DataTable, results: Sequence[Result]) -> list[str]:
    """A sentence for each sign that the table has."""
    figures = [cell for row in table.rows for cell in row if isinstance(cell, Figure)]
    counting = f"clusters of '{results[0].cluster}'" if results[0].cluster else "questions"
    sentences = []
    if any(figure.sd is not None for figure in figures):
        sentences.append("Scores are the mean over runs ± the sample standard deviation.")
    if any(figure.interval for figure in figures):
        sentences.append(f"Brackets hold 95% intervals, which count {counting}.")
    if any(figure.significant for figure in figures):
        sentences.append(
            f"{SIGNIFICANT} Significantly under the best of its column and policy "
            "(paired test, p < 0.05; Holm-adjusted among three systems or more)."
        )
    if any(figure.unofficial for figure in figures):
        sentences.append(_UNOFFICIAL_NOTE)
    if set(results[0].stored_metrics).intersection(shown_metrics(results)):
        sentences.append(f"{STORED} Stored in the input, and not computed by normeval.")
    return sentences


def unofficial_note(results: Sequence[Result]) -> Iterator[Paragraph]:
    if any(is_unofficial(r, metric) for r in results for metric in shown_metrics(results)):
        yield Paragraph(_UNOFFICIAL_NOTE)


def question_count(result: Result) -> str:
    text = counted(result.total, "question")
    if clusters := result.clusters:
        text += f" in {counted(clusters, 'cluster')}"
    if result.runs:
        text += f", {counted(len(result.runs), 'run')}"
    return text


def summary(results: Sequence[Result]) -> str:
    systems: dict[str, list[str]] = {}
    for result in {result.system: result for result in results}.values():
        text = question_count(result)
        if samples := result.samples:
            each = str(samples.fewest)
            if samples.most != samples.fewest:
                each += f" to {samples.most}"
            text += f", {each} sample{'s' * (samples.most > 1)} each"
        if unanswerable := result.groups["no_answer"].total:
            text += f", {unanswerable:,} unanswerable"
        if result.missing:
            text += f", {result.missing:,} with no prediction"
        text += f" (golds {result.gold_fingerprint})"
        systems.setdefault(text, []).append(result.system_title)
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
    """A policy that several systems all share needs no column: the signature names it."""
    has_systems = len({result.system for result in results}) > 1
    has_policies = len({result.policy for result in results}) > 1 or not has_systems
    has_datasets = bool(results[0].dataset)
    rows = []
    for result in results:
        names: NamedCells = {}
        if has_datasets:
            names[label("Data set")] = result.dataset
        if has_systems:
            names[label("System")] = result.system_title
        if has_policies:
            names[label("Policy")] = result.resolved_policy.title
        rows += [names | cells for cells in rows_of(result)]
    return table_of(rows, sectioned=has_datasets or (has_systems and has_policies))


def _score_cells(result: Result, standing: Standing) -> NamedCells:
    results = standing.results
    cells = metric_cells(result, result.totals, results, standing=standing)
    if result.delta and result.baseline and has_gains(results):
        group = f"Gain vs {result.baseline.resolved_policy.title}"
        cells |= metric_cells(result, result.delta, results, group, is_gain=True)
    if any(other.groups["no_answer"].total for other in results):
        cells |= metric_cells(result, result.groups["has_answer"], results, "Has answer")
        cells |= metric_cells(result, result.groups["no_answer"], results, "No answer")
    return cells


def has_gains(results: Sequence[Result]) -> bool:
    """The baseline gains nothing over itself, so a table of it alone has no such columns."""
    return any(
        result.baseline and result.baseline.signature != result.signature for result in results
    )


def _detail_cells(result: Result, results: Sequence[Result]) -> NamedCells:
    """Whichever of the samples, the abstentions and the thresholds there are."""
    return _sample_cells(result) | _abstention_cells(result, results) | _threshold_cells(result)


def _sample_cells(result: Result) -> NamedCells:
    if not result.samples:
        return {}
    cells: NamedCells = {TableColumn("Majority"): Figure(result.samples.majority)}
    for k, value in result.samples.pass_at.items():
        cells[TableColumn(f"pass@{k}")] = Figure(value)
    return cells


def _abstention_cells(result: Result, results: Sequence[Result]) -> NamedCells:
    if not (result.abstention and any(other.tally.abstention.abstained for other in results)):
        return {}
    cells: NamedCells = {TableColumn("Abstains"): Figure(result.abstention.rate)}
    return cells | metric_cells(result, result.abstention.answered, results, "When answering")


def _breakdown_blocks(results: Sequence[Result], by: str | None) -> Iterator[Block]:
    if by is None:
        return
    # The space keeps a field that is called Policy or System apart from those columns.
    field, rows = label(f"{by} "), TableColumn("Rows")

    def rows_of(result: Result) -> list[NamedCells]:
        return [
            {field: value, rows: Count(totals.total), **metric_cells(result, totals, results)}
            for value, totals in result.by.items()
        ]

    yield _result_table(results, rows_of)


def _threshold_cells(result: Result) -> NamedCells:
    cells: NamedCells = {}
    for metric, best in result.best_thresholds.items():
        cells[TableColumn("Score", f"Best {title(metric)}")] = Figure(best.score)
        threshold = _short_threshold(best.threshold, result)
        cells[TableColumn("Threshold", f"Best {title(metric)}")] = Unrounded(threshold)
    return cells


def _short_threshold(threshold: float, result: Result) -> float:
    """Rounded up, but never so far that passing it to --na-threshold gives another score."""
    probabilities = (stake.probability for stake in chain(*result.tally.stakes))
    following = min((own for own in probabilities if own > threshold), default=inf)
    exact = Decimal(repr(threshold))
    for decimals in count(_THRESHOLD_DECIMALS):
        rounded = float(Decimal(ceil(exact.scaleb(decimals))).scaleb(-decimals))
        if rounded < following:
            break
    return rounded


def _name(result: Result) -> str:
    return result.system_title + result.label.removeprefix(result.system)


def proof_lines(results: Sequence[Result]) -> Iterator[str]:
    for result in (own for own in results if own.checked_rows):
        rest = "" if result.checked_rows == result.predictions else " that have one"
        rows = counted(result.checked_rows, "row")
        yield f"{_name(result)}: equals the file's own scores on all {rows}{rest}."


def remarks(results: Sequence[Result]) -> Iterator[str]:
    """What happened to the rows. There is no line for what did not."""
    yield from proof_lines(results)
    for result in results:
        if selected := result.tally.selected:
            rows = ", ".join(f"{name} {n:,}" for name, n in selected.most_common())
            yield f"{_name(result)}: rows by policy: {rows}."
        counts = {"changed": result.tally.extracted, "found no answer in": result.tally.unanswered}
        if done := [f"{what} {n:,}" for what, n in counts.items() if n]:
            predictions = counted(result.predictions, "prediction")
            yield f"{_name(result)}: extraction {in_words(done)} of {predictions}."


def _ranking(results: Sequence[Result]) -> Iterator[Block]:
    everything = with_baselines(results)
    by_metric = {metric: ranks(everything, metric) for metric in shown_metrics(everything)}
    # Under `official`, a file may be alone with its policy.
    policies = [policy for policy, ranked in by_metric["f1"].items() if len(ranked) > 1]
    if not policies:
        return
    systems = {result.system: result for result in results}.values()
    yield table_of([_rank_cells(result, policies, by_metric) for result in systems])
    if lines := swap_lines(results):
        yield Bullets(lines)


def _rank_cells(result: Result, policies: Sequence[str], by_metric: Ranks) -> NamedCells:
    cells: NamedCells = {label("Rank"): result.system_title}
    for policy, metric in product(policies, by_metric):
        if policy in by_metric[metric]:
            rank = by_metric[metric][policy].get(result.system)
            cells[TableColumn(title(metric), policy)] = Unrounded(rank) if rank else None
    return cells


def swap_lines(results: Sequence[Result]) -> list[str]:
    """The first few pairs of systems whose order depends on the policy."""
    names = {result.system: result.system_title for result in results}
    metrics = shown_metrics(results)
    swapped: dict[tuple[str, ...], list[str]] = {}
    for swap in swaps(with_baselines(results)):
        if swap.metric in metrics:
            key = (*map(names.__getitem__, swap.systems), *swap.policies)
            swapped.setdefault(key, []).append(title(swap.metric))
    lines = [
        f"{first} and {second} swap on {in_words(titles)}: {first} leads under "
        f"{before}, {second} under {after}."
        for (first, second, before, after), titles in swapped.items()
    ]
    if len(lines) > _MOST_SWAPS + 1:
        lines[_MOST_SWAPS:] = [f"--format json has {len(lines) - _MOST_SWAPS:,} more swaps."]
    return lines
