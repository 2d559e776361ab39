"""What an audit adds to the JSON report."""

from typing import Any

from normeval.auditing.ablation.shares import CreditedRow, Share
from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.finding import Finding
from normeval.scoring.totals import Totals

_EXAMPLES = 5


def audit_data(result: AuditResult) -> dict[str, Any]:
    def headline(totals: Totals) -> dict[str, float]:
        return {metric: totals.percent(metric) for metric in result.headline}

    reasons = [
        {"reason": reason, "accepted": accepts, "rows": rows}
        for reason, accepts, rows in result.reasons
    ]
    against = result.against
    baseline = against and {"policy": against.name, "signature": against.signature}
    return {
        "no_steps": headline(result.no_steps),
        **({"baseline": baseline | headline(result.start)} if baseline else {}),
        "attribution": [_share_data(share, bool(against)) for share in result.attribution],
        "sampled_rows": result.sampled_rows,
        "credited_rows": result.credited_rows,
        "error_rows": result.error_rows,
        "warning_rows": result.warning_rows,
        "without_errors": headline(result.without_errors),
        **({"reasons": reasons} if reasons else {}),
        "findings": list(map(finding_data, result.findings)),
    }


def _share_data(share: Share, with_rows: bool) -> dict[str, Any]:
    examples = list(map(_row_data, share.examples[:_EXAMPLES]))
    rows = {"change": share.change, "rows": share.rows, "examples": examples}
    return {"step": share.step, **share.points, **(rows if with_rows else {})}


def _row_data(row: CreditedRow) -> dict[str, Any]:
    given = {"id": row.id, "question": row.question, "prediction": row.prediction}
    return {**given, "golds": list(row.golds), "shares": dict(row.shares)}


def finding_data(finding: Finding) -> dict[str, Any]:
    keys = ("code", "scope", "severity", "id", "question", "prediction", "gold", "step", "message")
    return {key: getattr(finding, key) for key in (*keys, "cure", "metric")}
