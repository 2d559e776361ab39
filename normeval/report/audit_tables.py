"""An audit for people, as blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from normeval.auditing.auditor import AuditResult
from normeval.auditing.codes import CODES
from normeval.auditing.findings import Finding, Group, grouped
from normeval.report.blocks import Block, Column, Heading, Paragraph, Table, label, quoted
from normeval.report.score_tables import comparison_blocks, signatures, signed, summary
from normeval.scoring.comparisons import PairedTest
from normeval.scoring.evaluator import count_rows
from normeval.scoring.totals import Averages

# With the lines around them, these many lines of findings fill one screen.
_FINDING_LINES = 12
_MOST_EXAMPLES = 3
_ANSWER_WIDTH = 22


def audit_blocks(
    results: Sequence[AuditResult], tests: Sequence[PairedTest], by: str | None
) -> Iterator[Block]:
    yield Paragraph(summary(results))
    for result in results:
        if len(results) > 1:
            yield Heading(f"{result.system} under {result.policy}")
        yield _attribution(result)
        yield Paragraph(verdict(result))
        yield from _findings(grouped(result.findings))
    if len(results) > 1:
        yield Heading("Side by side")
        yield side_by_side(results)
    yield from comparison_blocks(results, tests, by)
    yield signatures(results)


def verdict(result: AuditResult) -> str:
    """How much of the score is normalization, and whether to believe it."""
    gain = result.gain.exact_match
    if not result.credited_rows:
        return "No match rests on the steps."
    share = f" ({gain / result.exact_match:.0%} of it)" if gain > 0 else ""
    doubts = [
        f"{count:,} {text}"
        for count, text in ((result.error_rows, "false"), (result.warning_rows, "doubtful"))
        if count
    ]
    return (
        f"Steps give {gain:z.2f} EM{share} and credit {count_rows(result.credited_rows)}: "
        f"{', '.join(doubts) or 'none looks false'}."
    )


def side_by_side(results: Sequence[AuditResult]) -> Table:
    groups = ["No steps", "Score", "Less errors"]
    columns = [Column(title, group) for group in groups for title in ("EM", "F1")]
    rows = [
        [r.system, r.policy, *_figures(r.no_steps), *_figures(r), *_figures(r.without_errors)]
        for r in results
    ]
    return Table([label("System"), label("Policy"), *columns], rows, sectioned=True)


def _figures(scores: Averages) -> list[str]:
    return [f"{scores.exact_match:.2f}", f"{scores.f1:.2f}"]


def _attribution(result: AuditResult) -> Table:
    idle = [share for share in result.attribution if not (share.exact_match or share.f1)]
    if len(idle) < 2:
        idle = []
    rows = [
        ["No steps", *_figures(result.no_steps)],
        *(
            [f"  {share.step}", signed(share.exact_match), signed(share.f1)]
            for share in result.attribution
            if share not in idle
        ),
        *([[f"  {len(idle)} steps with no effect", signed(0), signed(0)]] if idle else []),
        [result.policy, *_figures(result)],
    ]
    if result.error_rows:
        rows.append(["With errors taken back", *_figures(result.without_errors)])
    return Table([label("Points from"), Column("EM"), Column("F1")], rows)


def _findings(groups: list[Group]) -> Iterator[Block]:
    """Errors and warnings get examples and a cure. The rest are only counted."""
    grave = [group for group in groups if CODES[group.code].severity != "info"]
    if grave:
        each = max(1, min(_MOST_EXAMPLES, _FINDING_LINES // len(grave) - 2))
        rows = [row for group in grave for row in _group_rows(group, each)]
        yield Table([label(""), label("")], rows, sectioned=True)
    if rest := groups[len(grave) :]:
        counts = ", ".join(f"{group.code} {group.rows:,}" for group in rest)
        yield Paragraph(f"Info: {counts}. --html or --format json lists the rows.")


def _group_rows(group: Group, examples: int) -> list[list[str]]:
    code = CODES[group.code]
    steps = [step for step, _ in Counter(f.step for f in group.findings).most_common(2) if step]
    title = f"{code.severity.capitalize()} {group.code}: {count_rows(group.rows)}"
    if steps:
        title += f", {'wants' if code.scope == 'missed' else 'by'} {', '.join(steps)}"
    distinct: dict[str, Finding] = {}
    for finding in group.findings:
        if len(distinct) < examples:
            distinct.setdefault(_example(finding), finding)
    lines = [f"{text} (id {_short(finding.id, 24)})" for text, finding in distinct.items()]
    return [[title, line] for line in (*lines, f"Cure: {code.cure}")]


def _example(finding: Finding) -> str:
    if finding.scope == "exposed":
        return f"gold {quoted(_short(finding.gold, 2 * _ANSWER_WIDTH - 5))}"
    prediction = finding.prediction or ""
    spare = 2 * _ANSWER_WIDTH - 9
    width = max(spare // 2, spare - min(len(prediction), len(finding.gold)))
    return " for ".join(quoted(_short(text, width)) for text in (prediction, finding.gold))


def _short(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
