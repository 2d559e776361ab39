"""Moved to `calibration`."""

from normeval.report.views.calibration import tuned_policy

__all__ = ["tuned_policy"]
