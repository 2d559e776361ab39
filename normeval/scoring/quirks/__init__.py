"""Rules that belong to one benchmark's scorer alone: a module for each value of `quirks`."""

from importlib import import_module

from normeval.policy.model import Policy
from normeval.scoring.metrics import Rules


def rules_for(policy: Policy) -> Rules:
    if policy.scoring.quirks is None:
        return Rules(policy)
    rules: type[Rules] = import_module(f"{__name__}.{policy.scoring.quirks}").QuirkyRules
    return rules(policy)
