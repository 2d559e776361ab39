"""A policy's own tests, and orders of steps that defeat themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from normeval.errors import excerpt
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer


@dataclass(frozen=True)
class PolicyCheck:
    """`failures` are tests that failed. `warnings` are likely mistakes that fail nothing."""

    policy: str
    tests: int
    failures: tuple[str, ...]
    warnings: tuple[str, ...]


def check(policy: Policy) -> PolicyCheck:
    tests = len(policy.tests.match) + len(policy.tests.differ)
    return PolicyCheck(policy.name, tests, tuple(_failures(policy)), ())


def _failures(policy: Policy) -> Iterator[str]:
    scorer = Scorer(policy)
    for should_match, pairs in ((True, policy.tests.match), (False, policy.tests.differ)):
        for prediction, gold in pairs:
            if bool(scorer.score(prediction, [gold]).exact_match) != should_match:
                row = scorer.prepare(prediction, [gold])
                outcome = (
                    f"they become {excerpt(row.prediction)} and {excerpt(row.golds[0])}"
                    if row
                    else "extraction leaves nothing of the prediction"
                )
                verb = "match" if should_match else "differ"
                yield f"{excerpt(prediction)} and {excerpt(gold)} should {verb}, but {outcome}."
