"""An audit for people, as blocks."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from normeval.auditing.ablation.shares import Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Group, grouped
from normeval.report.blocks import (
    Block,
    Column,
    Heading,
    Paragraph,
    Table,
    label,
    quoted,
    shortened,
)
from normeval.report.render.terminal import height
from normeval.report.views.dataset_tables import dataset_blocks
from normeval.report.views.finding_tables import finding_lines, finding_table
from normeval.report.views.score_tables import (
    UNOFFICIAL,
    comparison_blocks,
    detail_blocks,
    is_unofficial,
    shown_metrics,
    signatures,
    signed,
    summary,
    table_of,
    title,
    unofficial_note,
)
from normeval.scoring.results.standings import Standing
from normeval.scoring.totals import Averages

# These keep one result, and the prompt, to one screen.
_SCREEN = 23
_MOST_SHARES = 5
_MOST_REASONS = 2
_ROOM_AMONG_SEVERAL = 12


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
    if first.dataset:
        yield from detail_blocks(results, by)
    if overall.results:
        yield from comparison_blocks(overall.results, overall.tests, by)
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
    shares = _largest(result.attribution, len(result.attribution) if wide else _MOST_SHARES)
    yield attribution_table(result, shares)
    if result.against and any(share.rows for share in shares):
        yield _share_examples(shares, wide)
    if wide:
        yield Paragraph(verdict(result))
        yield from [reasons_table(result)] if result.reasons else []
    elif not result.against:
        yield Paragraph(" ".join([verdict(result), *_reasons(result)]))


def verdict(result: AuditResult) -> str:
    """How much of the score is normalization, and whether to believe it."""
    unofficial = [title(name) for name in result.headline if is_unofficial(result, name)]
    return _credit(result) + (f" Unofficial here: {', '.join(unofficial)}." if unofficial else "")


def _credit(result: AuditResult) -> str:
    if not result.credited_rows:
        return "No exact match rests on the steps."
    share = max(0.0, result.gain.exact_match) / result.exact_match
    matches = f"{result.credited_rows:,} match{'es' * (result.credited_rows > 1)}"
    doubts = f"{result.error_rows:,} false, {result.warning_rows:,} doubtful"
    if not result.error_rows + result.warning_rows:
        doubts = "none doubtful"
    return f"The steps give {share:.1%} of the EM. They add {matches}: {doubts}."


def _reasons(result: AuditResult) -> Iterator[str]:
    for kind, wanted in (("Accepted", True), ("Rejected", False)):
        own = [(reason, rows) for reason, accepts, rows in result.reasons if accepts == wanted]
        if len(own) > _MOST_REASONS + 1:
            own[_MOST_REASONS:] = [("others", sum(rows for _, rows in own[_MOST_REASONS:]))]
        if own:
            yield f"{kind}: {', '.join(f'{reason} {rows:,}' for reason, rows in own)}."


def reasons_table(result: AuditResult) -> Table:
    rows = [
        [reason, "yes" if accepts else "no", f"{rows:,}", f"{100 * rows / result.total:.2f}"]
        for reason, accepts, rows in result.reasons
    ]
    return Table([label("Reason"), label("Accepted"), Column("Rows"), Column("Points")], rows)


def side_by_side(results: Sequence[AuditResult]) -> Table:
    rows = []
    for result in results:
        on = f" on {result.dataset}" if result.dataset else ""
        cells = {label("System"): result.system + on, label("Policy"): result.resolved_policy.title}
        groups = {
            "Score": result,
            "No steps": result.no_steps,
            "Errors taken back": result.without_errors,
        }
        for group, scores in groups.items():
            for metric in shown_metrics(results):
                mark = UNOFFICIAL * is_unofficial(result, metric)
                has_it = metric in result.metrics
                cells[Column(title(metric), group)] = (
                    f"{scores.percent(metric):.2f}{mark}" if has_it else "-"
                )
        rows.append(cells)
    return table_of(rows, sectioned=True)


def start_label(result: AuditResult) -> str:
    """A policy's own scoring rules can make its no-step form differ from the baseline."""
    if result.against:
        return result.against.title
    baseline, metrics = result.baseline, result.gained_metrics
    same = baseline and _figures(baseline, metrics) == _figures(result.no_steps, metrics)
    return f"No steps ({baseline.policy})" if baseline and same else "No steps"


def _figures(scores: Averages, metrics: Sequence[str]) -> list[str]:
    return [f"{scores.percent(metric):.2f}" for metric in metrics]


def _largest(shares: Sequence[Share], most: int) -> list[Share]:
    """In their own order. Where some must go, one line is left for their sum."""
    if len(shares) <= most:
        return list(shares)
    by_size = sorted(shares, key=lambda share: -sum(map(abs, share.points.values())))
    return [share for share in shares if share.rows and share in by_size[: most - 1]]


def attribution_table(result: AuditResult, shares: Sequence[Share]) -> Table:
    metrics = shown_metrics([result])

    def line(name: str, parts: Sequence[Share]) -> list[str]:
        return [f"  {name}", *(signed(fsum(own.points[m] for own in parts)) for m in metrics)]

    rows = [[start_label(result), *_figures(result.start, metrics)]]
    rows += (line(_name(share) if result.against else share.step, [share]) for share in shares)
    if others := [share for share in result.attribution if share not in shares]:
        rows.append(
            line(f"{len(others)} other {'differences' if result.against else 'steps'}", others)
        )
    rows.append([result.resolved_policy.title, *_figures(result, metrics)])
    if result.without_errors != result.totals:
        rows.append(["With errors taken back", *_figures(result.without_errors, metrics)])
    return Table([label("Points from"), *(Column(title(metric)) for metric in metrics)], rows)


def _name(share: Share) -> str:
    return f"{share.step} ({share.change})"


def _share_examples(shares: Sequence[Share], wide: bool) -> Table:
    count, width = (3, 80) if wide else (1, 17)
    rows = [
        [
            share.step,
            f"{share.rows:,}",
            " for ".join(
                quoted(shortened(text or "", width)) for text in (row.prediction, *row.golds[:1])
            ),
        ]
        for share in shares
        for row in share.examples[:count]
    ]
    return Table([label("Difference"), Column("Rows"), label("Such as")], rows)
