"""A policy's own tests, and orders of steps that defeat themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from normeval.auditing.step_order import order_warnings
from normeval.base.errors import excerpt
from normeval.policy.catalogue import shipped_policies
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.text.patterns import PatternStep


@dataclass(frozen=True)
class PolicyCheck:
    """`failures` are tests that failed. `warnings` are likely mistakes that fail nothing."""

    policy: str
    tests: int
    failures: tuple[str, ...]
    warnings: tuple[str, ...]


def check(policy: Policy) -> PolicyCheck:
    tests = sum(len(cases) for _, cases in policy.tests)
    # What a shipped ancestor does on purpose is not this file's mistake.
    ancestors = [path for path in policy.files if path in shipped_policies().values()]
    intended = {text for path in ancestors for text in warnings_for(load_policy(path))}
    warnings = tuple(text for text in dict.fromkeys(warnings_for(policy)) if text not in intended)
    return PolicyCheck(policy.name, tests, tuple(_failures(policy)), warnings)


def warnings_for(policy: Policy) -> Iterator[str]:
    yield from policy.cautions
    for branch in policy.branches:
        yield from order_warnings(branch.steps)
    for step in (item for branch in policy.branches for item in branch.components):
        if isinstance(step, PatternStep) and step.engine == "re":
            yield (
                f"'{step.id}' runs {excerpt(step.pattern)} with `engine: re`, which cannot be "
                "timed out. Remove that option unless you are reproducing a scorer."
            )


def _failures(policy: Policy) -> Iterator[str]:
    """A test of a selection must hold under each of its policies, and fails once."""
    scorers = list(map(Scorer, policy.branches))
    for kind, cases in policy.tests:
        failure = _match_failure if kind in ("match", "differ") else _verdict_failure
        for case in cases:
            for scorer in scorers:
                if text := failure(scorer, kind in ("match", "accept"), *case):
                    yield f"Under {scorer.policy.name}, {text}" if policy.select else text
                    break


def _match_failure(scorer: Scorer, wanted: bool, prediction: str, gold: str) -> str | None:
    if bool(scorer.score(prediction, [gold]).exact_match) == wanted:
        return None
    row = scorer.prepare(prediction, [gold])
    outcome = (
        f"they become {excerpt(row.prediction)} and {excerpt(row.golds[0])}"
        if row
        else "extraction leaves nothing of the prediction"
    )
    verb = "match" if wanted else "differ"
    return f"{excerpt(prediction)} and {excerpt(gold)} should {verb}, but {outcome}."


def _verdict_failure(
    scorer: Scorer, wanted: bool, prediction: str, gold: str, question: str | None = None
) -> str | None:
    verdict = scorer.judge(prediction, [gold], question)
    if verdict.accepted == wanted:
        return None
    expected, actual = ("accepted", "rejected") if wanted else ("rejected", "accepted")
    return (
        f"{excerpt(prediction)} should be {expected} for {excerpt(gold)}, "
        f"but is {actual} ({verdict.reason})."
    )
