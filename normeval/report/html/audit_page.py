"""An audit as one self-contained HTML page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements
from normeval.auditing.findings.codes import SCOPES
from normeval.report.blocks import Best, printable
from normeval.report.html.page_cards import Card, opening
from normeval.report.html.page_lists import MOST_CHARACTERS, Heap, lists_data
from normeval.report.html.page_rows import credited_heaps, disagreement_heaps, finding_heaps
from normeval.report.html.page_tables import disagreement_table, exhibits, overview
from normeval.report.html.waterfall import shared_axis
from normeval.report.render.markup import to_html
from normeval.report.views.dataset_tables import Standings, study_summary
from normeval.report.views.score_tables import paired_test_table, summary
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


def audit_page(
    results: Sequence[AuditResult],
    warnings: Sequence[str],
    standings: Standings,
    by: str | None,
    disagreements: Disagreements,
) -> str:
    cards = list(map(Card, results))
    heaps: list[Heap[Any]] = [
        *finding_heaps(results),
        *credited_heaps(results, disagreements.no_answer),
        *disagreement_heaps(results, disagreements),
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
                (heading, exhibits(blocks, results))
                for heading, blocks in overview(results, standings, by)
            ],
            paired_tests=exhibits([paired_test_table(standings[None].tests)], results),
            disagreements=exhibits([disagreement_table(results, disagreements)], results),
            cards=cards,
            axis=shared_axis([lines for card in cards for lines in card.waterfalls.values()]),
            menus=_MENUS,
            lists=lists_data(heaps),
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
    environment.tests["best"] = lambda cell: isinstance(cell, Best)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
