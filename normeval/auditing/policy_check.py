"""A policy's own tests, and orders of steps that defeat themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from normeval.auditing.step_order import order_warnings
from normeval.errors import excerpt
from normeval.policy.catalogue import DEFAULT_BASELINE, shipped_policies
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.patterns import PatternStep


@dataclass(frozen=True)
class PolicyCheck:
    """`failures` are tests that failed. `warnings` are likely mistakes that fail nothing."""

    policy: str
    tests: int
    failures: tuple[str, ...]
    warnings: tuple[str, ...]


def check(policy: Policy) -> PolicyCheck:
    tests = len(policy.tests.match) + len(policy.tests.differ)
    # What a shipped ancestor does on purpose is not this file's mistake.
    ancestors = (path.stem for path in policy._files if path in shipped_policies().values())
    intended = set(warnings_for(load_policy(next(ancestors, DEFAULT_BASELINE))))
    warnings = tuple(text for text in warnings_for(policy) if text not in intended)
    return PolicyCheck(policy.name, tests, tuple(_failures(policy)), warnings)


def warnings_for(policy: Policy) -> Iterator[str]:
    yield from order_warnings(policy.steps)
    for step in policy.extract + policy.steps:
        if isinstance(step, PatternStep) and step.engine == "re":
            yield (
                f"'{step.id}' runs {excerpt(step.pattern)} with `engine: re`, which cannot be "
                "timed out. Remove that option unless you are reproducing a scorer."
            )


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
