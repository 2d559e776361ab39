"""Findings as a few lines for a terminal, as a table for markup, and as data."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import ERROR, WARNING, Finding, Group, severity_rank
from normeval.base.errors import counted
from normeval.base.excerpts import cut_pair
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

_KINDS = {"warning": "warnings", "info": "info"}
_MOST_EXAMPLES = 3
_LONGEST_ID = 40
# The characters for a prediction and its gold together, in a terminal and in markup.
_NARROW, _WIDE = 60, 160


def finding_lines(groups: Sequence[Group], room: int) -> DataTable:
    """Every error in full, and as much of the rest as fits in `room` lines."""
    ranks = [severity_rank(group.code) for group in groups]
    errors = ranks.count(ERROR)
    most = errors + ranks.count(WARNING) or len(groups)
    # From the longest form to the shortest: first fewer examples, then fewer codes in detail.
    forms = [(most, examples) for examples in range(_MOST_EXAMPLES, 1, -1)]
    forms += [(codes, 1) for codes in range(most, max(errors, 1) - 1, -1)]
    tables = [_lines(groups, detailed, examples) for detailed, examples in forms]
    return next((table for table in tables if height([table]) <= room), tables[-1])


def _lines(groups: Sequence[Group], detailed: int, examples: int) -> DataTable:
    """The codes after the `detailed` ones are only named, with their numbers of rows."""
    rows = [row for group in groups[:detailed] for row in _group_rows(group, examples)]
    sentences = []
    for severity, run in groupby(groups[detailed:], lambda group: CODES[group.code].severity):
        counts = ", ".join(f"{group.code} {group.rows:,}" for group in run)
        sentences.append(f"Rows with {_KINDS[severity]}: {counts}.")
    if sentences:
        rows.append([" ".join([*sentences, "The page of --html lists them."]), ""])
    return DataTable([label(""), label("")], rows, sectioned=True)


def _group_rows(group: Group, examples: int) -> list[list[str]]:
    code = CODES[group.code]
    title = f"{code.severity.capitalize()} {group.code}: {counted(group.rows, 'row')}"
    if steps := _steps(group):
        title += f", {'needing' if code.scope == 'missed' else 'by'} {steps}"
    shown = _examples(group, _MOST_EXAMPLES if code.severity == "error" else examples, _NARROW)
    return [[title, line] for line in (*shown, f"Cure: {group.cure}")]


def finding_table(groups: Sequence[Group]) -> DataTable:
    rows: list[list[Cell]] = []
    for group in groups:
        code, examples = CODES[group.code], "; ".join(_examples(group, _MOST_EXAMPLES, _WIDE))
        rows.append(
            [code.severity, group.code, Count(group.rows), _steps(group), examples, group.cure]
        )
    titles = ["Severity", "Code", "Rows", "Step", "Examples", "Cure"]
    return DataTable([TableColumn(title, numeric=title == "Rows") for title in titles], rows)


def _steps(group: Group) -> str:
    commonest = Counter(finding.step for finding in group.findings).most_common()
    return ", ".join(step for step, _ in commonest if step)


def _examples(group: Group, count: int, width: int) -> list[str]:
    """From different rows, and first those that the group's cure ends."""
    best = set(group.cures[:1])
    by_text: dict[str, str] = {}
    for finding in sorted(group.findings, key=lambda own: best.isdisjoint(own.cures)):
        if len(by_text) < count and finding.id not in by_text.values():
            by_text.setdefault(_example(finding, width), finding.id)
    return [f"{text} (id {shortened(id, _LONGEST_ID)})" for text, id in by_text.items()]


def _example(finding: Finding, width: int) -> str:
    if finding.scope == "exposed":
        gold, _ = cut_pair(finding.gold, "", width, finding.about)
        return f"gold {quoted(gold)}"
    prediction, gold = cut_pair(finding.prediction or "", finding.gold, width, finding.about)
    return f"{quoted(prediction)} for {quoted(gold) if gold else 'no answer'}"


def finding_data(finding: Finding) -> dict[str, Any]:
    keys = ("code", "scope", "severity", "id", "question", "prediction", "gold", "step", "message")
    return {key: getattr(finding, key) for key in (*keys, "cure", "metric")}
