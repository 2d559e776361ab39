"""Exact Match and token F1 for question answering, under explicit normalization policies.

`__all__` is the whole public surface. Names load on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from normeval.version import __version__

if TYPE_CHECKING:
    from normeval.api.auditing import Audit, Finding, audit
    from normeval.api.calibration import Calibration, calibrate
    from normeval.api.catalogue import (
        check_policy,
        diff_policies,
        list_metrics,
        list_policies,
        list_steps,
        new_policy,
        policy_schema,
        show_policy,
    )
    from normeval.api.comparing import Comparison, compare
    from normeval.api.evaluation import evaluate
    from normeval.api.explaining import Explanation, explain
    from normeval.api.identifying import Identification, identify
    from normeval.api.reading import Dataset, read
    from normeval.api.reports import Report
    from normeval.api.rows import judge, measure, qa_metrics, score
    from normeval.api.sampling import sample
    from normeval.base.errors import InputError, NormevalError, PolicyError
    from normeval.metrics.base import Metric
    from normeval.metrics.registry import register_metric
    from normeval.metrics.row import Row
    from normeval.metrics.standard import Score
    from normeval.policy.loader import load_policy
    from normeval.policy.model import Policy
    from normeval.readers.layouts.base import Tool
    from normeval.readers.layouts.registry import register_tool
    from normeval.scoring.batch import Example
    from normeval.scoring.results import Result
    from normeval.steps.base import Step
    from normeval.steps.registry import register_step
    from normeval.verdict.rule import Verdict

__all__ = [
    "Audit",
    "Calibration",
    "Comparison",
    "Dataset",
    "Example",
    "Explanation",
    "Finding",
    "Identification",
    "InputError",
    "Metric",
    "NormevalError",
    "Policy",
    "PolicyError",
    "Report",
    "Result",
    "Row",
    "Score",
    "Step",
    "Tool",
    "Verdict",
    "__version__",
    "audit",
    "calibrate",
    "check_policy",
    "compare",
    "diff_policies",
    "evaluate",
    "explain",
    "identify",
    "judge",
    "list_metrics",
    "list_policies",
    "list_steps",
    "load_policy",
    "measure",
    "new_policy",
    "policy_schema",
    "qa_metrics",
    "read",
    "register_metric",
    "register_step",
    "register_tool",
    "sample",
    "score",
    "show_policy",
]

_HOMES = {
    "api.catalogue": "check_policy diff_policies list_policies list_steps new_policy "
    "list_metrics policy_schema show_policy",
    "api.evaluation": "evaluate",
    "api.explaining": "Explanation explain",
    "api.reading": "Dataset read",
    "api.reports": "Report",
    "api.rows": "judge measure qa_metrics score",
    "api.sampling": "sample",
    "api.comparing": "Comparison compare",
    "api.identifying": "Identification identify",
    "readers.layouts.base": "Tool",
    "readers.layouts.registry": "register_tool",
    "api.auditing": "Audit Finding audit",
    "api.calibration": "Calibration calibrate",
    "base.errors": "InputError NormevalError PolicyError",
    "metrics.base": "Metric",
    "metrics.registry": "register_metric",
    "metrics.row": "Row",
    "verdict.rule": "Verdict",
    "policy.loader": "load_policy",
    "policy.model": "Policy",
    "scoring.batch": "Example",
    "metrics.standard": "Score",
    "scoring.results": "Result",
    "steps.base": "Step",
    "steps.registry": "register_step",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"normeval.{module}"), name)
                return value
        raise AttributeError(f"module 'normeval' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
