"""Moved to `audit_tables`."""

from normeval.report.views.audit_tables import audit_data

__all__ = ["audit_data"]
