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
from normeval.report.html.cards import Card, average_audit, gap
from normeval.report.html.lists import MOST_CHARACTERS, lists_data, result_address
from normeval.report.html.rows import (
    credited_groups,
    disagreement_groups,
    finding_groups,
    verdict_groups,
)
from normeval.report.html.tables import disagreement_table, overview, page_tables
from normeval.report.html.traces import SHORT, Tracers
from normeval.report.html.waterfall import shared_axis
from normeval.report.render.cells import gain_text, is_best, score_text
from normeval.report.render.markup import to_html
from normeval.report.views.metric_cells import shown_metrics, title
from normeval.report.views.paired_tests import paired_test_table
from normeval.report.views.scores import summary
from normeval.report.views.study import Standings, study_summary
from normeval.scoring.results.averages import Average
from normeval.version import __version__

# The filters by their names in the address. A list shows those that can tell its rows apart.
_MENUS = {
    "system": "System",
    "dataset": "Data set",
    "policy": "Policy",
    "versus": "Against",
    "step": "Step",
    "verdict": "Verdict",
    "reason": "Reason",
    "severity": "Severity",
    "scope": "Scope",
    "code": "Code",
    "metric": "Metric",
    "match": "Match",
    "higher": "Higher under",
}

_MOST_NAMES_IN_TITLE = 3
_MEANING = "the tidying of answers before they are compared with the right ones"
_IN_WORDS = {"exact_match": "exact match", "f1": "F1", "accepted": "the share of accepted answers"}


def audit_page(
    results: Sequence[AuditResult],
    warnings: Sequence[str],
    standings: Standings,
    by: str | None,
    disagreements: Disagreements,
) -> str:
    cards = list(map(Card, _with_averages(results, standings)))
    tracers = Tracers(disagreements.no_answer)
    groups = [
        *finding_groups(results, tracers),
        *credited_groups(results, tracers),
        *verdict_groups(results, tracers),
        *disagreement_groups(results, disagreements, tracers),
    ]
    return (
        _environment()
        .get_template("audit.html")
        .render(
            version=__version__,
            subject=_subject(results),
            leads=list(_leads(standings)),
            is_study=bool(results[0].dataset),
            has_verdicts=any(result.reasons for result in results),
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
            lists=lists_data(groups) | {"short": SHORT},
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


def _with_averages(results: Sequence[AuditResult], standings: Standings) -> list[AuditResult]:
    """By system, each with its averages first."""
    overall = [own for own in standings[None].results if isinstance(own, Average)]
    averages = [average_audit(own) for own in overall if len(own.parts) > 1]
    systems = list(dict.fromkeys(result.system for result in results))
    return sorted([*averages, *results], key=lambda result: systems.index(result.system))


def _subject(results: Sequence[AuditResult]) -> str:
    systems = list(dict.fromkeys(result.system for result in results))
    datasets = {result.dataset for result in results}
    if len(systems) <= _MOST_NAMES_IN_TITLE:
        return ", ".join(systems)
    on = f" on {len(datasets)} data sets" if len(datasets) > 1 else ""
    return counted(len(systems), "system") + on


class Lead(NamedTuple):
    """The best systems under one policy, in its leading metric."""

    measure: str
    # The address of each one's result.
    systems: dict[str, str]
    score: str


def _leads(standings: Standings) -> Iterator[Lead]:
    standing = standings[None]
    for policy in dict.fromkeys(result.policy for result in standing.results):
        own = [result for result in standing.results if result.policy == policy]
        # The metrics of the parts, since an average of several benchmarks has no official ones.
        shown = [name for name in shown_metrics(own[0].parts) if name in own[0].headline]
        metric = "accepted" if "accepted" in shown else shown[0]
        if best := [result for result in own if standing.is_best(result, metric)]:
            average = "average " * (len(best[0].parts) > 1)
            yield Lead(
                f"{average}{title(metric)} under {policy}",
                {result.system: result_address(result) for result in best},
                score_text(best[0].percent(metric)),
            )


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
        least, *_, most = sorted(results, key=lambda result: gap(result, lead))
        return (
            f"{subject} moves {_IN_WORDS.get(lead, lead)} by between "
            f"{gain_text(gap(least, lead))} points ({least.label}) and "
            f"{gain_text(gap(most, lead))} ({most.label})."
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
