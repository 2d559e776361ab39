"""What the page says of each result, and of them all in its opening."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from normeval.auditing.auditor import AuditResult
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.report.audit_tables import start_label, verdict
from normeval.report.page_lists import address, mark_of
from normeval.report.page_rows import CREDITED, FINDINGS
from normeval.report.page_tables import Exhibit, code_table
from normeval.report.score_tables import signed, title
from normeval.report.waterfall import Line

_NAMES = {"exact_match": "exact match", "f1": "F1", "accepted": "the share accepted"}


class Tile(NamedTuple):
    title: str
    figure: str
    note: str
    severity: str = ""
    link: str = ""


class Card:
    def __init__(self, result: AuditResult) -> None:
        self.result = result
        self.verdict = verdict(result)
        self._metrics = HEADLINE_METRICS
        self.waterfalls = {title(metric): self._lines(metric) for metric in self._metrics}

    @property
    def tiles(self) -> Iterator[Tile]:
        result = self.result
        for metric in self._metrics:
            gain = f"{signed(result.gain.percent(metric))} from normalization"
            yield Tile(title(metric), f"{result.percent(metric):.2f}", gain)
        among = f"of the {result.credited_rows:,} that it adds"
        doubts = ("false", "error", result.error_rows), ("doubtful", "warning", result.warning_rows)
        for match, severity, rows in doubts:
            link = address(FINDINGS, mark_of(result, match=match))
            tile = Tile(f"{match.capitalize()} matches", f"{rows:,}", among)
            yield tile._replace(severity=severity, link=link) if rows else tile

    @property
    def tables(self) -> Iterator[tuple[str, Exhibit, bool]]:
        """Each with its heading, and whether it says more than the waterfalls do."""
        result = self.result
        if result.findings:
            yield "Findings by code", Exhibit(code_table(result), [result]), True

    def _lines(self, metric: str) -> list[Line]:
        result = self.result
        lines = [Line(start_label(result), result.no_steps.percent(metric), is_total=True)]
        for share in result.attribution:
            link = address(CREDITED, mark_of(result, step=share.step))
            lines.append(Line(share.step, getattr(share, metric), link=link))
        lines.append(Line(result.policy, result.percent(metric), is_total=True))
        if any(result.without_errors.percent(m) != result.percent(m) for m in self._metrics):
            corrected = result.without_errors.percent(metric)
            lines.append(Line("With errors taken back", corrected, is_total=True))
        return lines


def opening(results: Sequence[AuditResult]) -> str:
    """Two sentences for a newcomer: what normalization gave, and how much of that is in doubt."""
    return f"{_worth(results)} {_doubts(results)}"


def _worth(results: Sequence[AuditResult]) -> str:
    subject = "Normalization, the tidying of answers before they are compared with the right ones,"
    ordered = sorted(results, key=lambda result: result.gain.exact_match)
    least, most = ordered[0], ordered[-1]
    if len(results) > 1:
        return (
            f"{subject} moves exact match by between {signed(least.gain.exact_match)} points "
            f"({least._label}) and {signed(most.gain.exact_match)} ({most._label})."
        )
    moves = [
        f"{_NAMES.get(metric, metric)} from {most.no_steps.percent(metric):.2f}% "
        f"to {most.percent(metric):.2f}%"
        for metric in ("exact_match", "accepted" if most.has_accept_rule else "f1")
    ]
    return f"{subject} takes {' and '.join(moves)} for {most._label}."


def _doubts(results: Sequence[AuditResult]) -> str:
    added = sum(result.credited_rows for result in results)
    false = sum(result.error_rows for result in results)
    doubtful = sum(result.warning_rows for result in results)
    if not added:
        return "No exact match depends on it."
    matches = f"{added:,} exact match{'es' * (added > 1)} that it adds"
    if len(results) > 1:
        matches += f" over these {len(results):,} results"
    if not false + doubtful:
        return f"The audit finds nothing false or doubtful in the {matches}."
    cost = max(result.exact_match - result.without_errors.exact_match for result in results)
    up_to = "up to " * (len(results) > 1)
    worth = f" (worth {up_to}{cost:.2f} points)" if false else ""
    return f"Of the {matches}, the audit finds {false:,} false{worth} and {doubtful:,} doubtful."
