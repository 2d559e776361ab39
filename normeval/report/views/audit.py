"""An audit as blocks, and what it adds to the JSON report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import fsum, inf
from operator import le
from typing import Any, TypeVar

from normeval.auditing.ablation.shares import CreditedRow, Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.finding import Group, grouped
from normeval.base.errors import counted
from normeval.base.excerpts import cut_pair
from normeval.report.blocks import (
    Block,
    Bullets,
    Cell,
    Count,
    DataTable,
    Figure,
    Heading,
    NamedCells,
    Paragraph,
    TableColumn,
    gain,
    label,
    quoted,
    table_of,
)
from normeval.report.render.cells import gain_text
from normeval.report.render.terminal import height
from normeval.report.views.findings import finding_data, finding_lines, finding_table
from normeval.report.views.metric_cells import (
    is_unofficial,
    metric_cell,
    shown_metrics,
    title,
)
from normeval.report.views.paired_tests import brief_tests
from normeval.report.views.scores import (
    comparison_blocks,
    detail_blocks,
    proof_lines,
    signatures,
    summary,
    unofficial_note,
)
from normeval.report.views.study import dataset_blocks
from normeval.scoring.results.standings import Standing
from normeval.scoring.totals import Averages, Totals

# One result aims to fit 24 lines, with the shell's prompt. Errors and large shares come first.
_SCREEN = 23
_MOST_SHARES = 5
_MOST_REASONS = 3
_ROOM_AMONG_SEVERAL = 12

# What is summed up as "other" makes at most this part of the whole, and this many points.
_SMALL_PART = 0.05
_SMALL_POINTS = 0.5
_EXAMPLES_IN_JSON = 5

_Part = TypeVar("_Part")


def audit_blocks(
    results: Sequence[AuditResult],
    standings: Mapping[str | None, Standing],
    by: str | None,
    *,
    wide: bool,
) -> Iterator[Block]:
    """`wide` is for markup, which need not fit a terminal."""
    first, overall = results[0], standings[None]
    if len(results) == 1:
        top: list[Block] = [Paragraph(summary(results)), *_scores(first, wide)]
        room = _SCREEN - height([*top, signatures(results)]) - 1
        yield from top
        yield from _findings(grouped(first.findings), room, wide)
    else:
        if first.dataset:
            yield from dataset_blocks(results, standings)
        else:
            yield Paragraph(summary(results))
        yield from _each_of_several(results, wide)
        yield Heading("Side by side")
        yield side_by_side(results)
        yield from unofficial_note(results)
    if lines := list(proof_lines(results)):
        yield Bullets(lines)
    if first.dataset:
        yield from detail_blocks(results, by)
    if overall.results:
        yield from comparison_blocks(overall, by)
        yield from brief_tests(overall)
    yield signatures(results)


def _each_of_several(results: Sequence[AuditResult], wide: bool) -> Iterator[Block]:
    """What concerns the golds alone is said once, with the policies under which it holds."""
    about_golds: dict[object, tuple[Group, dict[str, None]]] = {}
    for result in results:
        own = []
        for group in grouped(result.findings):
            if CODES[group.code].scope == "exposed":
                key = result.dataset, group.code, frozenset(f.gold for f in group.findings)
                on = f" on {result.dataset}" if result.dataset else ""
                about_golds.setdefault(key, (group, {}))[1][result.policy + on] = None
            else:
                own.append(group)
        yield from (Heading(result.label), *_scores(result, wide))
        yield from _findings(own, _ROOM_AMONG_SEVERAL, wide)
    by_policies: dict[str, list[Group]] = {}
    for group, policies in about_golds.values():
        by_policies.setdefault(" and ".join(policies), []).append(group)
    for names, groups in by_policies.items():
        yield Heading(f"The golds, under {names}")
        yield from _findings(groups, _ROOM_AMONG_SEVERAL, wide)


def _findings(groups: Sequence[Group], room: int, wide: bool) -> Iterator[Block]:
    if groups:
        yield finding_table(groups) if wide else finding_lines(groups, room)


def _scores(result: AuditResult, wide: bool) -> Iterator[Block]:
    shares = moving_shares(result) if wide else _large_shares(result)
    yield attribution_table(result, shares)
    if result.against and shares:
        yield _share_examples(shares, wide)
    if wide:
        yield Paragraph(verdict(result))
        if result.reasons:
            yield reasons_table(result)
    elif not result.against:
        yield Paragraph(" ".join([verdict(result), *_reasons(result)]))


def verdict(result: AuditResult) -> str:
    """How much of the score is normalization, and whether to believe it."""
    unofficial = [title(name) for name in result.headline if is_unofficial(result, name)]
    return _credit(result) + (f" Unofficial here: {', '.join(unofficial)}." if unofficial else "")


def _credit(result: AuditResult) -> str:
    if not result.credited_rows:
        return "No exact match depends on the steps."
    share = max(0.0, result.gain.exact_match) / result.exact_match
    matches = f"{result.credited_rows:,} match{'es' * (result.credited_rows > 1)}"
    counts = {"false": result.error_rows, "doubtful": result.warning_rows}
    doubts = ", ".join(f"{rows:,} {kind}" for kind, rows in counts.items() if rows)
    return f"The steps give {share:.1%} of the EM. They add {matches}: {doubts or 'none doubtful'}."


def _reasons(result: AuditResult) -> Iterator[str]:
    for kind, wanted in (("Accepted", True), ("Rejected", False)):
        own = [(reason, rows) for reason, accepts, rows in result.reasons if accepts == wanted]
        named = _large(own, _MOST_REASONS, lambda pair: [pair[1]])
        if others := sum(rows for reason, rows in own if (reason, rows) not in named):
            named.append(("others", others))
        if named:
            yield f"{kind}: {', '.join(f'{reason} {rows:,}' for reason, rows in named)}."


def reasons_table(result: AuditResult) -> DataTable:
    rows: list[list[Cell]] = [
        [reason, "yes" if accepts else "no", Count(rows), Figure(100 * rows / result.total)]
        for reason, accepts, rows in result.reasons
    ]
    return DataTable(
        [label("Reason"), label("Accepted"), TableColumn("Rows"), TableColumn("Points")], rows
    )


def side_by_side(results: Sequence[AuditResult]) -> DataTable:
    has_errors = any(result.without_errors != result.totals for result in results)
    rows = []
    for result in results:
        on = f" on {result.dataset}" if result.dataset else ""
        cells: NamedCells = {
            label("System"): result.system_title + on,
            label("Policy"): result.resolved_policy.title,
        }
        groups = {"Score": result.totals, "No steps": result.no_steps}
        if has_errors:
            groups["Errors taken back"] = result.without_errors
        for group, scores in groups.items():
            for metric in shown_metrics(results):
                cells[TableColumn(title(metric), group)] = metric_cell(result, scores, metric)
        rows.append(cells)
    return table_of(rows, sectioned=True)


def start_label(result: AuditResult) -> str:
    """A policy's own scoring rules can make its no-step form differ from the baseline."""
    if result.against:
        return result.against.title
    baseline = result.baseline
    if baseline and _look_equal(baseline, result.no_steps, result.gained_metrics):
        return f"No steps ({baseline.policy})"
    return "No steps"


def _look_equal(one: Averages, other: Averages, metrics: Sequence[str]) -> bool:
    return all(round(one.percent(name), 2) == round(other.percent(name), 2) for name in metrics)


def moving_shares(result: AuditResult) -> list[Share]:
    """Those that changed the score of some row."""
    return [share for share in result.attribution if share.rows]


def _large_shares(result: AuditResult) -> list[Share]:
    metrics = shown_metrics([result])

    def sizes(share: Share) -> list[float]:
        return [abs(share.points[metric]) for metric in metrics]

    visible = [share for share in result.attribution if any(map(shows, sizes(share)))]
    return _large(visible, _MOST_SHARES, sizes, _SMALL_POINTS)


def shows(points: float) -> bool:
    """Whether they are still there once they are rounded for a table."""
    return gain_text(points) != gain_text(0)


def _large(
    parts: Sequence[_Part], room: int, sizes: Callable[[_Part], Sequence[float]], most: float = inf
) -> list[_Part]:
    """In their own order. The smallest give way to one sum, while that is small by every size."""
    wholes = map(fsum, zip(*map(sizes, parts), strict=True))
    limits = [min(most, _SMALL_PART * whole) for whole in wholes]
    smallest = sorted(parts, key=lambda part: fsum(sizes(part)))
    for count in range(len(parts) - room + 1, 1, -1):
        sums = map(fsum, zip(*map(sizes, smallest[:count]), strict=True))
        if all(map(le, sums, limits)):
            return [part for part in parts if part not in smallest[:count]]
    return list(parts)


def attribution_table(result: AuditResult, shares: Sequence[Share]) -> DataTable:
    metrics = shown_metrics([result])

    def total_row(name: str, scores: Averages) -> list[Cell]:
        return [name, *(Figure(scores.percent(metric)) for metric in metrics)]

    def share_row(name: str, parts: Sequence[Share]) -> list[Cell]:
        return [f"  {name}", *(gain(fsum(own.points[m] for own in parts)) for m in metrics)]

    rows = [total_row(start_label(result), result.start)]
    rows += [share_row(share_label(result, share), [share]) for share in shares]
    others = [share for share in moving_shares(result) if share not in shares]
    if any(shows(fsum(share.points[metric] for share in others)) for metric in metrics):
        kind = "other difference" if result.against else "other step"
        rows.append(share_row(counted(len(others), kind), others))
    rows.append(total_row(result.resolved_policy.title, result))
    if result.without_errors != result.totals:
        rows.append(total_row("With errors taken back", result.without_errors))
    return DataTable(
        [label("Points from"), *(TableColumn(title(metric)) for metric in metrics)], rows
    )


def share_label(result: AuditResult, share: Share) -> str:
    return f"{share.step} ({share.change})" if result.against else share.step


def _share_examples(shares: Sequence[Share], wide: bool) -> DataTable:
    count, width = (3, 160) if wide else (1, 40)
    rows: list[list[Cell]] = [
        [share.step, Count(share.rows), _row_example(row, width)]
        for share in shares
        for row in share.examples[:count]
    ]
    return DataTable([label("Difference"), TableColumn("Rows"), label("Such as")], rows)


def _row_example(row: CreditedRow, width: int) -> str:
    """The prediction, and the gold that is most like it."""
    prediction = row.prediction or ""
    if not row.golds:
        return f"{quoted(cut_pair(prediction, '', width)[0])} for no answer"
    words = set(map(skeleton, prediction.split()))
    gold = max(row.golds, key=lambda gold: _overlap(words, set(map(skeleton, gold.split()))))
    return " for ".join(map(quoted, cut_pair(prediction, gold, width)))


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(1, len(ours | theirs))


def audit_data(result: AuditResult) -> dict[str, Any]:
    def headline(totals: Totals) -> dict[str, float]:
        return {metric: totals.percent(metric) for metric in result.headline}

    reasons = [
        {"reason": reason, "accepted": accepts, "rows": rows}
        for reason, accepts, rows in result.reasons
    ]
    against = result.against
    baseline = against and {"policy": against.name, "signature": against.signature}
    return {
        "no_steps": headline(result.no_steps),
        **({"baseline": baseline | headline(result.start)} if baseline else {}),
        "attribution": [_share_data(share, bool(against)) for share in result.attribution],
        "sampled_rows": result.sampled_rows,
        "credited_rows": result.credited_rows,
        "error_rows": result.error_rows,
        "warning_rows": result.warning_rows,
        "without_errors": headline(result.without_errors),
        **({"reasons": reasons} if reasons else {}),
        "findings": list(map(finding_data, result.findings)),
    }


def _share_data(share: Share, with_rows: bool) -> dict[str, Any]:
    examples = list(map(_row_data, share.examples[:_EXAMPLES_IN_JSON]))
    rows = {"change": share.change, "rows": share.rows, "examples": examples}
    return {"step": share.step, **share.points, **(rows if with_rows else {})}


def _row_data(row: CreditedRow) -> dict[str, Any]:
    given = {"id": row.id, "question": row.question, "prediction": row.prediction}
    return {**given, "golds": list(row.golds), "shares": dict(row.shares)}
