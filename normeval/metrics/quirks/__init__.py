"""Rules that belong to one benchmark's scorer alone: a value of `quirks`, or a metric."""

from collections.abc import Sequence
from importlib import import_module

from normeval.metrics.options import Scoring
from normeval.metrics.standard import Rules
from normeval.steps.base import Step


def rules_for(options: Scoring, steps: Sequence[Step]) -> Rules:
    if options.quirks is None:
        return Rules(options, steps)
    rules: type[Rules] = import_module(f"{__name__}.{options.quirks}").QuirkyRules
    return rules(options, steps)
