"""An audit as one self-contained HTML page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements
from normeval.auditing.findings.codes import SCOPES
from normeval.base.errors import counted
from normeval.report.blocks import printable
from normeval.report.html.lists import MOST_CHARACTERS, address, filters_of, lists_data
from normeval.report.html.rows import FINDINGS, credited_groups, disagreement_groups, finding_groups
from normeval.report.html.tables import (
    PageTable,
    code_table,
    disagreement_table,
    overview,
    page_tables,
    reason_table,
    share_address,
    share_table,
)
from normeval.report.html.waterfall import Line, shared_axis
from normeval.report.render.cells import (
    UNOFFICIAL,
    gain_text,
    is_best,
    score_text,
)
from normeval.report.render.markup import to_html
from normeval.report.views.audit import share_label, start_label, verdict
from normeval.report.views.metric_cells import (
    is_unofficial,
    shown_metrics,
    title,
)
from normeval.report.views.paired_tests import paired_test_table
from normeval.report.views.scores import summary
from normeval.report.views.study import Standings, study_summary
from normeval.version import __version__

# The filters by their names in the address. A list shows those that can tell its rows apart.
_MENUS = {
    "system": "System",
    "dataset": "Data set",
    "policy": "Policy",
    "versus": "Against",
    "step": "Step",
    "severity": "Severity",
    "scope": "Scope",
    "code": "Code",
    "metric": "Metric",
    "match": "Match",
    "higher": "Higher under",
}

_MEANING = "the tidying of answers before they are compared with the right ones"
_IN_WORDS = {"exact_match": "exact match", "f1": "F1", "accepted": "the share of accepted answers"}


def audit_page(
    results: Sequence[AuditResult],
    warnings: Sequence[str],
    standings: Standings,
    by: str | None,
    disagreements: Disagreements,
) -> str:
    cards = list(map(Card, results))
    groups = [
        *finding_groups(results),
        *credited_groups(results, disagreements.no_answer),
        *disagreement_groups(results, disagreements),
    ]
    return (
        _environment()
        .get_template("audit.html")
        .render(
            version=__version__,
            systems=list(dict.fromkeys(result.system for result in results)),
            opening=opening(results),
            summary=study_summary(standings) or summary(results),
            warnings=warnings,
            overview=[
                (heading, page_tables(blocks, results))
                for heading, blocks in overview(results, standings, by)
            ],
            paired_tests=page_tables([paired_test_table(standings[None].tests)], results),
            disagreements=page_tables([disagreement_table(results, disagreements)], results),
            cards=cards,
            axis=shared_axis([lines for card in cards for lines in card.waterfalls.values()]),
            menus=_MENUS,
            lists=lists_data(groups),
            scopes=SCOPES,
            most_characters=MOST_CHARACTERS,
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"printable": printable, "to_html": to_html}
    environment.tests["best"] = is_best
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


class Tile(NamedTuple):
    title: str
    figure: str
    note: str
    severity: str = ""
    link: str = ""


class Card:
    """The section of the page about one result."""

    def __init__(self, result: AuditResult) -> None:
        self.result = result
        self.verdict = verdict(result)
        # What the gain is split among.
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
            gain = f"{gain_text(_gap(result, metric))} {source}"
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
        idle = [share for share in result.attribution if not share.rows]
        for share in result.attribution:
            if share.rows or len(idle) == 1:
                name = share_label(result, share)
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
            f"{subject} moves {_IN_WORDS.get(lead, lead)} by between "
            f"{gain_text(_gap(least, lead))} points ({least.label}) and "
            f"{gain_text(_gap(most, lead))} ({most.label})."
        )
    moves = [
        f"{_IN_WORDS.get(name, name)} from {score_text(first.start.percent(name))}% "
        f"to {score_text(first.percent(name))}%"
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
    worth = f" (worth {up_to}{score_text(cost)} points)" if false else ""
    return f"Of the {matches}, the audit finds {false:,} false{worth} and {doubtful:,} doubtful."
