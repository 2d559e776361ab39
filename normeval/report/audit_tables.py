"""An audit for people, as blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum

from normeval.auditing.attribution import Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, Group, gravity, grouped
from normeval.errors import counted
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.report.blocks import Block, Column, Heading, Paragraph, Table, label, quoted
from normeval.report.score_tables import (
    TITLES,
    UNOFFICIAL,
    comparison_blocks,
    is_unofficial,
    signatures,
    signed,
    summary,
    unofficial_note,
)
from normeval.scoring.comparisons import PairedTest
from normeval.scoring.totals import Averages

# These keep one result to one screen. The fewer the codes, the more examples each gets.
_MOST_STEPS = 7
_MOST_DETAILED = 6
_FINDING_LINES = 16
_MOST_EXAMPLES = 3
_ANSWER_WIDTH = 22


def audit_blocks(
    results: Sequence[AuditResult], tests: Sequence[PairedTest], by: str | None, *, wide: bool
) -> Iterator[Block]:
    """`wide` is for Markdown and HTML, which need not fit a terminal."""
    yield Paragraph(summary(results))
    for result in results:
        if len(results) > 1:
            yield Heading(f"{result.system} under {result.policy}")
        yield _attribution(result)
        yield Paragraph(verdict(result))
        if groups := grouped(result.findings):
            yield from [_finding_table(groups)] if wide else _finding_lines(groups)
    if len(results) > 1:
        yield Heading("Side by side")
        yield from side_by_side(results)
    yield from comparison_blocks(results, tests, by)
    yield signatures(results)


def verdict(result: AuditResult) -> str:
    """How much of the score is normalization, and whether to believe it."""
    unofficial = [TITLES[name] for name in HEADLINE_METRICS if is_unofficial(result, name)]
    note = f" Unofficial for this benchmark: {' and '.join(unofficial)}." if unofficial else ""
    return _credit(result) + note


def _credit(result: AuditResult) -> str:
    if not result.credited_rows:
        return "No exact match rests on the steps."
    share = max(0.0, result.gain.exact_match) / result.exact_match
    matches = f"{result.credited_rows:,} match{'es' * (result.credited_rows > 1)}"
    doubts = f"{result.error_rows:,} false, {result.warning_rows:,} doubtful"
    if not result.error_rows + result.warning_rows:
        doubts = "none doubtful"
    return f"The steps give {share:.1%} of the EM. They add {matches}: {doubts}."


def side_by_side(results: Sequence[AuditResult]) -> Iterator[Block]:
    groups = ["No steps", "Score", "Errors taken back"]
    columns = [Column(TITLES[metric], group) for group in groups for metric in HEADLINE_METRICS]
    rows = [[result.system, result.policy, *_marked_figures(result)] for result in results]
    yield Table([label("System"), label("Policy"), *columns], rows, sectioned=True)
    yield from unofficial_note(results)


def _marked_figures(result: AuditResult) -> Iterator[str]:
    for scores in (result.no_steps, result, result.without_errors):
        for metric, text in zip(HEADLINE_METRICS, _figures(scores), strict=True):
            yield text + UNOFFICIAL * is_unofficial(result, metric)


def _figures(scores: Averages) -> list[str]:
    return [f"{scores.exact_match:.2f}", f"{scores.f1:.2f}"]


def start_label(result: AuditResult) -> str:
    """A policy's own scoring rules can make its no-step form differ from the baseline."""
    baseline = result.baseline
    same = baseline and _figures(baseline) == _figures(result.no_steps)
    return f"No steps ({baseline.policy})" if baseline and same else "No steps"


def _attribution(result: AuditResult) -> Table:
    shares = list(result.attribution)
    if len(shares) > _MOST_STEPS + 1:
        by_size = sorted(shares, key=lambda share: -abs(share.exact_match) - abs(share.f1))
        largest = [share for share in by_size[:_MOST_STEPS] if share.exact_match or share.f1]
        _, exact_match, f1 = zip(*by_size[len(largest) :], strict=True)
        others = Share(f"{len(f1)} other steps", fsum(exact_match), fsum(f1))
        shares = [*(share for share in shares if share in largest), others]
    rows = [
        [start_label(result), *_figures(result.no_steps)],
        *([f"  {step}", signed(exact_match), signed(f1)] for step, exact_match, f1 in shares),
        [result.policy, *_figures(result)],
    ]
    if result.error_rows:
        rows.append(["With errors taken back", *_figures(result.without_errors)])
    return Table([label("Points from"), Column("EM"), Column("F1")], rows)


def _finding_lines(groups: list[Group]) -> Iterator[Block]:
    """The gravest codes get examples and a cure. The rest are only counted."""
    detailed = [group for group in groups if gravity(group.code) < 2] or groups
    detailed = detailed[:_MOST_DETAILED]
    each = max(1, min(_MOST_EXAMPLES, _FINDING_LINES // len(detailed) - 2))
    rows = [row for group in detailed for row in _group_rows(group, each)]
    yield Table([label(""), label("")], rows, sectioned=True)
    rest = groupby(groups[len(detailed) :], lambda group: CODES[group.code].severity)
    counts = [
        f"{severity.capitalize()}: {', '.join(f'{g.code} {g.rows:,}' for g in run)}."
        for severity, run in rest
    ]
    if counts:
        yield Paragraph(f"{' '.join(counts)} See --html or --format json.")


def _group_rows(group: Group, examples: int) -> list[list[str]]:
    code = CODES[group.code]
    title = f"{code.severity.capitalize()} {group.code}: {counted(group.rows, 'row')}"
    if steps := _steps(group):
        title += f", {'needing' if code.scope == 'missed' else 'by'} {steps}"
    return [[title, line] for line in (*_examples(group, examples), f"Cure: {code.cure}")]


def _finding_table(groups: list[Group]) -> Table:
    rows = []
    for group in groups:
        code, examples = CODES[group.code], "; ".join(_examples(group, _MOST_EXAMPLES))
        rows.append(
            [code.severity, group.code, f"{group.rows:,}", _steps(group), examples, code.cure]
        )
    titles = ["Severity", "Code", "Rows", "Step", "Examples", "Cure"]
    return Table([Column(title, numeric=title == "Rows") for title in titles], rows)


def _steps(group: Group) -> str:
    commonest = Counter(finding.step for finding in group.findings).most_common(2)
    return ", ".join(step for step, _ in commonest if step)


def _examples(group: Group, count: int) -> list[str]:
    distinct: dict[str, str] = {}
    for finding in group.findings:
        if len(distinct) < count:
            distinct.setdefault(_example(finding), finding.id)
    return [f"{text} (id {_short(id, 24)})" for text, id in distinct.items()]


def _example(finding: Finding) -> str:
    if finding.scope == "exposed":
        return f"gold {quoted(_short(finding.gold, 2 * _ANSWER_WIDTH - 5))}"
    prediction = finding.prediction or ""
    spare = 2 * _ANSWER_WIDTH - 9
    width = max(spare // 2, spare - min(len(prediction), len(finding.gold)))
    return " for ".join(quoted(_short(text, width)) for text in (prediction, finding.gold))


def _short(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
