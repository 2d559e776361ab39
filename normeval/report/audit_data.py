"""What an audit adds to the JSON report."""

from typing import Any

from normeval.auditing.auditor import AuditResult
from normeval.auditing.findings.finding import Finding
from normeval.scoring.totals import Totals


def audit_data(result: AuditResult) -> dict[str, Any]:
    return {
        "no_steps": _headline(result.no_steps),
        "attribution": [share._asdict() for share in result.attribution],
        "sampled_rows": result.sampled_rows,
        "credited_rows": result.credited_rows,
        "error_rows": result.error_rows,
        "warning_rows": result.warning_rows,
        "without_errors": _headline(result.without_errors),
        "findings": list(map(finding_data, result.findings)),
    }


def finding_data(finding: Finding) -> dict[str, Any]:
    keys = ("code", "scope", "severity", "id", "question", "prediction", "gold", "step", "message")
    return {key: getattr(finding, key) for key in (*keys, "cure")}


def _headline(totals: Totals) -> dict[str, float]:
    return {"exact_match": totals.exact_match, "f1": totals.f1}
