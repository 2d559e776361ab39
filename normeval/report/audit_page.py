"""An audit as one self-contained HTML page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, floor
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.codes import CODES, SCOPES
from normeval.auditing.findings.finding import Finding, Group, gravity, grouped
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.report.audit_tables import side_by_side, start_label, verdict
from normeval.report.blocks import printable
from normeval.report.markup import to_html
from normeval.report.score_tables import (
    TITLES,
    comparison_blocks,
    paired_test_table,
    signed,
    summary,
)
from normeval.scoring.comparisons import PairedTest
from normeval.scoring.explanation import trace
from normeval.scoring.scorer import Scorer
from normeval.version import __version__

MOST_FINDINGS = 3000
# Every code shows this many before the graver codes get the rest of the room.
_FEWEST_OF_A_CODE = 20
_MOST_CHARACTERS = 400


class _Bar(NamedTuple):
    """`left` and `width` are percentages of the axis."""

    kind: str
    text: str
    left: float
    width: float


def audit_page(
    results: Sequence[AuditResult],
    warnings: Sequence[str],
    tests: Sequence[PairedTest],
    by: str | None,
) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"printable": printable, "signed": signed, "thousands": "{:,}".format}
    groups = [grouped(result.findings) for result in results]
    listed = _listed(groups)
    scorers = [Scorer(result._policy) for result in results]
    tables = list(side_by_side(results)) if len(results) > 1 else []
    return environment.get_template("audit.html").render(
        version=__version__,
        summary=summary(results),
        warnings=warnings,
        systems=list(dict.fromkeys(result.system for result in results)),
        tables=[to_html([block]) for block in (*tables, *comparison_blocks(results, (), by))],
        paired_tests=to_html([paired_test_table(tests)]) if tests else "",
        cards=[
            {"result": result, "verdict": verdict(result), "groups": own, **_waterfall(result)}
            for result, own in zip(results, groups, strict=True)
        ],
        codes=CODES,
        used_codes=list(dict.fromkeys(finding.code for _, finding in listed)),
        scopes=SCOPES,
        total=sum(len(result.findings) for result in results),
        most_characters=_MOST_CHARACTERS,
        findings=[_finding_data(place, finding, scorers[place]) for place, finding in listed],
    )


def _listed(groups: list[list[Group]]) -> list[tuple[int, Finding]]:
    """The findings that the page has room for, each with the place of its result."""
    ranked = [
        ((n >= _FEWEST_OF_A_CODE, gravity(group.code), n), place, finding)
        for place, own in enumerate(groups)
        for group in own
        for n, finding in enumerate(group.findings[:MOST_FINDINGS])
    ]
    chosen = [item[1:] for item in sorted(ranked, key=lambda item: item[0])[:MOST_FINDINGS]]
    order = {code: n for n, code in enumerate(CODES)}
    return sorted(chosen, key=lambda item: (gravity(item[1].code), order[item[1].code], item[0]))


def _finding_data(place: int, finding: Finding, scorer: Scorer) -> dict[str, Any]:
    texts = ("id", "question", "prediction", "gold", "step", "message")
    return {
        "result": place,
        "code": finding.code,
        "scope": finding.scope,
        "severity": finding.severity,
        "cure": finding.cure,
        **{name: _clipped(getattr(finding, name)) for name in texts},
        "trace": list(_changes(scorer, finding.prediction or "", finding.gold)),
    }


def _changes(scorer: Scorer, prediction: str, gold: str) -> Iterator[list[str | None]]:
    """The steps that changed either side. None stands for a side that stayed as it was."""
    before = (prediction, gold)
    for stage in trace(scorer.policy, prediction, [gold]):
        after = (stage.prediction, stage.golds[0])
        if after != before:
            pairs = zip(before, after, strict=True)
            yield [stage.step, *(None if old == new else _clipped(new) for old, new in pairs)]
        before = after


def _clipped(text: str | None) -> str | None:
    if text is not None and len(text) > _MOST_CHARACTERS:
        half = _MOST_CHARACTERS // 2
        text = f"{text[:half]} […] {text[-half:]}"
    return text and printable(text)


def _waterfall(result: AuditResult) -> dict[str, Any]:
    labels = [start_label(result), *(share.step for share in result.attribution), result.policy]
    if result.error_rows:
        labels.append("With errors taken back")
    axes, bars = zip(*(_bars(result, metric) for metric in HEADLINE_METRICS), strict=True)
    return {"axes": axes, "waterfall": list(zip(labels, *bars, strict=True))}


def _kind(share: float) -> str:
    return "idle" if not round(share, 2) else "gain" if share > 0 else "loss"


def _bars(result: AuditResult, metric: str) -> tuple[tuple[str, int, int], list[_Bar]]:
    """The axis covers only the range in which the score moves, so that small shares show."""
    shares = [getattr(share, metric) for share in result.attribution]
    levels = list(accumulate(shares, initial=result.no_steps.percent(metric)))
    ends = [result.percent(metric)]
    if result.error_rows:
        ends.append(result.without_errors.percent(metric))
    least, most = min(levels + ends), max(levels + ends)
    low = max(0, floor(least - 0.2 * (most - least) - 0.01))
    high = max(low + 1, ceil(most - 1e-9))

    def bar(kind: str, text: str, start: float, end: float) -> _Bar:
        scale = 100 / (high - low)
        return _Bar(kind, text, (min(start, end) - low) * scale, abs(end - start) * scale)

    steps = [
        bar(_kind(share), signed(share), at, at + share)
        for share, at in zip(shares, levels, strict=False)
    ]
    first, *last = (bar("total", f"{level:.2f}", low, level) for level in (levels[0], *ends))
    return (TITLES[metric], low, high), [first, *steps, *last]
