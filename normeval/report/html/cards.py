"""The section of the page about one result, or about a system's average over the data sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from math import fsum
from typing import NamedTuple, cast

from normeval.auditing.ablation.shares import Share
from normeval.auditing.auditor import AuditResult
from normeval.base.errors import counted
from normeval.report.html.lists import FINDINGS, address, filters_of, result_address
from normeval.report.html.tables import (
    PageTable,
    code_table,
    reason_table,
    share_address,
    share_table,
)
from normeval.report.html.waterfall import Line
from normeval.report.render.cells import UNOFFICIAL, gain_text, score_text
from normeval.report.views.audit import share_label, shows, start_label, verdict
from normeval.report.views.metric_cells import is_unofficial, shown_metrics, title
from normeval.scoring.results.averages import Average
from normeval.scoring.results.result import Result
from normeval.scoring.totals import Totals


@dataclass(frozen=True, repr=False, kw_only=True)
class AverageAudit(Average, AuditResult):
    """Its points are means over the data sets, and its rows are all of theirs."""

    @property
    def label(self) -> str:
        return f"{self.system} on average under {self.policy}"


def average_audit(average: Average) -> AverageAudit:
    parts = cast(Sequence[AuditResult], average.parts)
    steps = dict.fromkeys(share.step for part in parts for share in part.attribution)
    return AverageAudit(
        **{own.name: getattr(average, own.name) for own in fields(Average)},
        attribution=tuple(_mean_share(step, parts, average.headline) for step in steps),
        against=parts[0].against,
        start=Totals.mean_of([part.start for part in parts]),
        no_steps=Totals.mean_of([part.no_steps for part in parts]),
        without_errors=Totals.mean_of([part.without_errors for part in parts]),
        credited_rows=sum(part.credited_rows for part in parts),
        error_rows=sum(part.error_rows for part in parts),
        warning_rows=sum(part.warning_rows for part in parts),
        sampled_rows=sum(part.sampled_rows for part in parts),
        reasons=(),
        reason_examples={},
        findings=(),
    )


def _mean_share(step: str, parts: Sequence[AuditResult], metrics: Sequence[str]) -> Share:
    """A data set whose policy lacks the step gets nothing from it."""
    own = [share for part in parts for share in part.attribution if share.step == step]
    points = {name: fsum(share.points[name] for share in own) / len(parts) for name in metrics}
    change = " or ".join(dict.fromkeys(share.change for share in own))
    return Share(step, points, change, sum(share.rows for share in own), ())


class Tile(NamedTuple):
    title: str
    figure: str
    note: str
    severity: str = ""
    link: str = ""


class Card:
    def __init__(self, result: AuditResult) -> None:
        self.result = result
        self.address = result_address(result)
        self.verdict = verdict(result)
        # What the gain is split among.
        self.cause = "difference" if result.against else "step"
        self._metrics = {
            title(metric) + UNOFFICIAL * is_unofficial(result, metric): metric
            for metric in shown_metrics([result])
        }
        self.waterfalls = {name: list(self._lines(own)) for name, own in self._metrics.items()}

    @property
    def scores(self) -> str:
        scores = {name: self.result.percent(metric) for name, metric in self._metrics.items()}
        return ", ".join(f"{name} {score_text(score)}" for name, score in scores.items())

    @property
    def parts(self) -> dict[str, str]:
        """For an average, the address of each data set's own result."""
        parts: Sequence[Result] = self.result.parts if len(self.result.parts) > 1 else ()
        return {str(part.dataset): result_address(part) for part in parts}

    @property
    def tiles(self) -> Iterator[Tile]:
        result = self.result
        source = f"against {result.against.title}" if result.against else "from normalization"
        for name, metric in self._metrics.items():
            gain = f"{gain_text(gap(result, metric))} {source}"
            yield Tile(name, score_text(result.percent(metric)), gain)
        among = f"of {result.credited_rows:,} from steps"
        doubts = ("false", "error", result.error_rows), ("doubtful", "warning", result.warning_rows)
        for match, severity, rows in doubts:
            link = address(FINDINGS, filters_of(result, match=match))
            tile = Tile(f"{match.capitalize()} matches", f"{rows:,}", among)
            yield tile._replace(severity=severity, link=link) if rows else tile

    @property
    def tables(self) -> Iterator[tuple[str, PageTable, bool]]:
        """Each with its heading, and whether it says more than the waterfalls do."""
        result = self.result
        yield f"Points by {self.cause}", PageTable(share_table(result), [result]), False
        if result.reasons:
            yield "Verdicts by reason", PageTable(reason_table(result), [result]), True
        if result.findings:
            yield "Findings by code", PageTable(code_table(result), [result]), True

    def _lines(self, metric: str) -> Iterator[Line]:
        result = self.result
        yield Line(start_label(result), result.start.percent(metric), is_total=True)
        slight = []
        for share in result.attribution:
            if shows(points := share.percent(metric)):
                yield Line(share_label(result, share), points, link=share_address(result, share))
            elif points:
                slight.append(points)
        if shows(fsum(slight)):
            yield Line(counted(len(slight), f"other {self.cause}"), fsum(slight))
        yield Line(result.resolved_policy.title, result.percent(metric), is_total=True)
        if (corrected := result.without_errors.percent(metric)) != result.percent(metric):
            yield Line("With errors taken back", corrected, is_total=True)


def gap(result: AuditResult, metric: str) -> float:
    return result.totals.gain_over(result.start).percent(metric)
