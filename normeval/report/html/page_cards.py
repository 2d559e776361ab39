"""What the page says of each result, and of them all in its opening."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from normeval.auditing.auditor import AuditResult
from normeval.base.errors import counted
from normeval.report.html.page_lists import address, mark_of
from normeval.report.html.page_rows import FINDINGS
from normeval.report.html.page_tables import (
    Exhibit,
    code_table,
    reason_table,
    share_address,
    share_table,
)
from normeval.report.html.waterfall import Line
from normeval.report.views.audit_tables import start_label, verdict
from normeval.report.views.score_tables import (
    UNOFFICIAL,
    is_unofficial,
    shown_metrics,
    signed,
    title,
)

_MEANING = "the tidying of answers before they are compared with the right ones"
_IN_WORDS = {"exact_match": "exact match", "f1": "F1", "accepted": "the share of accepted answers"}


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
        # What a share is the share of.
        self.cause = "difference" if result.against else "step"
        self.waterfalls = {
            title(metric) + UNOFFICIAL * is_unofficial(result, metric): list(self._lines(metric))
            for metric in shown_metrics([result])
        }

    @property
    def tiles(self) -> Iterator[Tile]:
        result = self.result
        source = f"against {result.against.title}" if result.against else "from normalization"
        for name, metric in zip(self.waterfalls, shown_metrics([result]), strict=True):
            gain = f"{signed(_gap(result, metric))} {source}"
            yield Tile(name, f"{result.percent(metric):.2f}", gain)
        among = f"of {result.credited_rows:,} from steps"
        doubts = ("false", "error", result.error_rows), ("doubtful", "warning", result.warning_rows)
        for match, severity, rows in doubts:
            link = address(FINDINGS, mark_of(result, match=match))
            tile = Tile(f"{match.capitalize()} matches", f"{rows:,}", among)
            yield tile._replace(severity=severity, link=link) if rows else tile

    @property
    def tables(self) -> Iterator[tuple[str, Exhibit, bool]]:
        """Each with its heading, and whether it says more than the waterfalls do."""
        result = self.result
        yield f"Points by {self.cause}", Exhibit(share_table(result), [result]), False
        if result.reasons:
            yield "Verdicts by reason", Exhibit(reason_table(result), [result]), True
        if result.findings:
            yield "Findings by code", Exhibit(code_table(result), [result]), True

    def _lines(self, metric: str) -> Iterator[Line]:
        result = self.result
        yield Line(start_label(result), result.start.percent(metric), is_total=True)
        idle = [share for share in result.attribution if not share.rows]
        for share in result.attribution:
            if share.rows or len(idle) == 1:
                name = f"{share.step} ({share.change})" if result.against else share.step
                yield Line(name, share.percent(metric), link=share_address(result, share))
        if len(idle) > 1:
            yield Line(counted(len(idle), f"other {self.cause}"), 0)
        yield Line(result.resolved_policy.title, result.percent(metric), is_total=True)
        if result.without_errors != result.totals:
            corrected = result.without_errors.percent(metric)
            yield Line("With errors taken back", corrected, is_total=True)


def _gap(result: AuditResult, metric: str) -> float:
    return result.totals.gain_over(result.start).percent(metric)


def opening(results: Sequence[AuditResult]) -> str:
    """Two sentences for a newcomer: what normalization gave, and how much of that is in doubt."""
    return f"{_worth(results)} {_doubts(results)}"


def _worth(results: Sequence[AuditResult]) -> str:
    first = results[0]
    subject = f"Normalization, {_MEANING},"
    if first.against:
        subject = f"The change from {first.against.title}, in normalization ({_MEANING}) or rules,"
    shown = shown_metrics(results)
    lead, second, *_ = (name for name in shown if all(name in r.headline for r in results))
    if len(results) > 1:
        least, *_, most = sorted(results, key=lambda result: _gap(result, lead))
        return (
            f"{subject} moves {_IN_WORDS.get(lead, lead)} by between {signed(_gap(least, lead))} "
            f"points ({least.label}) and {signed(_gap(most, lead))} ({most.label})."
        )
    moves = [
        f"{_IN_WORDS.get(name, name)} from {first.start.percent(name):.2f}% "
        f"to {first.percent(name):.2f}%"
        for name in (lead, "accepted" if "accepted" in shown else second)
    ]
    return f"{subject} takes {' and '.join(moves)} for {first.label}."


def _doubts(results: Sequence[AuditResult]) -> str:
    added = sum(result.credited_rows for result in results)
    false = sum(result.error_rows for result in results)
    doubtful = sum(result.warning_rows for result in results)
    if not added:
        return "No exact match depends on normalization."
    matches = f"{added:,} exact match{'es' * (added > 1)} that normalization adds"
    if len(results) > 1:
        matches += f" over these {len(results):,} results"
    if not false + doubtful:
        return f"The audit finds nothing false or doubtful in the {matches}."
    cost = max(result.exact_match - result.without_errors.exact_match for result in results)
    up_to = "up to " * (len(results) > 1)
    worth = f" (worth {up_to}{cost:.2f} points)" if false else ""
    return f"Of the {matches}, the audit finds {false:,} false{worth} and {doubtful:,} doubtful."
