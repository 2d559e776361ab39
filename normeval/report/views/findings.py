"""Findings as a few lines for a terminal, as a table for markup, and as data."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, Group
from normeval.base.errors import counted
from normeval.report.blocks import (
    Cell,
    Count,
    DataTable,
    TableColumn,
    label,
    quoted,
    shortened,
)
from normeval.report.render.terminal import height

_MOST_EXAMPLES = 3
_ANSWER_WIDTH = 22


def finding_lines(groups: Sequence[Group], room: int) -> DataTable:
    """The most severe codes get examples and a cure, as far as `room` lines allow."""
    severe = sum(CODES[group.code].severity in ("error", "warning") for group in groups)
    detailed = severe or len(groups)
    # From the longest form to the shortest: first fewer examples, then fewer codes in detail.
    forms = [(detailed, examples) for examples in range(_MOST_EXAMPLES, 1, -1)]
    forms += [(codes, 1) for codes in range(detailed, 0, -1)]
    tables = [_lines(groups, *form, listed) for form in forms for listed in (True, False)]
    return next((table for table in tables if height([table]) <= room), tables[-1])


def _lines(groups: Sequence[Group], detailed: int, examples: int, is_listed: bool) -> DataTable:
    """The codes after the `detailed` ones are listed by name, or else only counted."""
    rows = [row for group in groups[:detailed] for row in _group_rows(group, examples)]
    rest = []
    for severity, run in groupby(groups[detailed:], lambda group: CODES[group.code].severity):
        names = [f"{group.code} {group.rows:,}" for group in run]
        if is_listed:
            rest.append(f"{severity} {', '.join(names)}")
        else:
            rest.append(counted(len(names), f"{severity} code"))
    if rest:
        rows.append([f"Also {'; '.join(rest)}. See --html.", ""])
    return DataTable([label(""), label("")], rows, sectioned=True)


def _group_rows(group: Group, examples: int) -> list[list[str]]:
    code = CODES[group.code]
    title = f"{code.severity.capitalize()} {group.code}: {counted(group.rows, 'row')}"
    if steps := _steps(group):
        title += f", {'needing' if code.scope == 'missed' else 'by'} {steps}"
    return [[title, line] for line in (*_examples(group, examples), f"Cure: {group.cure}")]


def finding_table(groups: Sequence[Group]) -> DataTable:
    rows: list[list[Cell]] = []
    for group in groups:
        code, examples = CODES[group.code], "; ".join(_examples(group, _MOST_EXAMPLES))
        rows.append(
            [code.severity, group.code, Count(group.rows), _steps(group), examples, group.cure]
        )
    titles = ["Severity", "Code", "Rows", "Step", "Examples", "Cure"]
    return DataTable([TableColumn(title, numeric=title == "Rows") for title in titles], rows)


def _steps(group: Group) -> str:
    commonest = Counter(finding.step for finding in group.findings).most_common(2)
    return ", ".join(step for step, _ in commonest if step)


def _examples(group: Group, count: int) -> list[str]:
    distinct: dict[str, str] = {}
    for finding in group.findings:
        if len(distinct) < count:
            distinct.setdefault(_example(finding), finding.id)
    return [f"{text} (id {shortened(id, 24)})" for text, id in distinct.items()]


def _example(finding: Finding) -> str:
    if finding.scope == "exposed":
        return f"gold {quoted(shortened(finding.gold, 2 * _ANSWER_WIDTH - 5))}"
    prediction = finding.prediction or ""
    spare = 2 * _ANSWER_WIDTH - 9
    width = max(spare // 2, spare - min(len(prediction), len(finding.gold)))
    return " for ".join(quoted(shortened(text, width)) for text in (prediction, finding.gold))


def finding_data(finding: Finding) -> dict[str, Any]:
    keys = ("code", "scope", "severity", "id", "question", "prediction", "gold", "step", "message")
    return {key: getattr(finding, key) for key in (*keys, "cure", "metric")}
