"""Rules that belong to one benchmark's scorer alone, chosen by `scoring.quirks`."""

from normeval.policy.model import Policy
from normeval.scoring.metrics import Rules


def rules_for(policy: Policy) -> Rules:
    return Rules(policy)
