"""A policy's own tests, and orders of steps that defeat themselves.

Probe texts are run through the real steps, so a user's pattern or a plugin is caught just as a
built-in step is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from normeval.base.errors import excerpt
from normeval.policy.catalogue import shipped_policies
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy
from normeval.policy.tests import PolicyTest
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import apply_steps, trace_steps
from normeval.steps.text.aliases import Aliases
from normeval.steps.text.patterns import PatternStep
from normeval.steps.text.words import RemoveWords

# What a step reads: a text, and others that it must still differ from on reaching the step.
_NEEDS = {
    "numbers": [
        ("the decimal point", "1.5", ["15", "1 5"]),
        ("the decimal comma", "1,5", ["15", "1 5"]),
        ("the minus sign", "-8", ["8"]),
        ("superscripts", "10²", ["102"]),
    ],
    "units": [("letter case", "5 Mg", ["5 mg"])],
    "lowercase_words": [("letter case", "Mg", ["mg"])],
    "dates": [("the separators", "2024-03-15", ["20240315", "2024 03 15"])],
    "times": [("the colon", "3:15", ["315", "3 15"])],
    "expand_contractions": [("the apostrophe", "we'll", ["well", "we ll"])],
}
# A step, a text that it should treat like the other, and what must happen first for that.
_FOLLOWS = {
    "remove_articles": ("The x", "the x", "folds case"),
    "remove_punctuation": ("x，y", "x,y", "turns full-width punctuation into ASCII"),
}
_ALIASES_TRIED = 1000


@dataclass(frozen=True)
class PolicyCheck:
    """`failures` are tests that failed. `warnings` are likely mistakes that fail nothing."""

    policy: str
    tests: int
    failures: tuple[str, ...]
    warnings: tuple[str, ...]
    # Tests that failed, as they are marked to.
    known_failures: tuple[str, ...] = ()


def check(policy: Policy, from_file: Sequence[PolicyTest] = ()) -> PolicyCheck:
    tests = policy.tests.with_those_of_file(from_file)
    scorers = list(map(Scorer, policy.branches))
    outcomes = [(test, _failure(policy, scorers, test)) for test in tests]
    failures = tuple(text for test, text in outcomes if text and not test.known_failure)
    known = tuple(text for test, text in outcomes if text and test.known_failure)
    # What a shipped ancestor does on purpose is not this file's mistake.
    ancestors = [name for name, path in shipped_policies().items() if path in policy.files]
    intended = {text for name in ancestors for text in warnings_for(load_shipped(name))}
    warnings = [text for text in dict.fromkeys(warnings_for(policy)) if text not in intended]
    warnings += (
        f"{test.place}{excerpt(test.prediction)} is marked as a known failure, but passes. "
        "Remove the mark."
        for test, text in outcomes
        if test.known_failure and not text
    )
    return PolicyCheck(policy.name, len(tests), failures, tuple(warnings), known)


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


def _failure(policy: Policy, scorers: Sequence[Scorer], test: PolicyTest) -> str | None:
    """A test of a selection must hold under each of its policies, and fails once."""
    failure = _match_failure if test.expect in ("match", "differ") else _verdict_failure
    for scorer in scorers:
        if text := failure(scorer, test):
            return test.place + (f"Under {scorer.policy.name}, {text}" if policy.select else text)
    return None


def _match_failure(scorer: Scorer, test: PolicyTest) -> str | None:
    if bool(scorer.score(test.prediction, test.golds).exact_match) == (test.expect == "match"):
        return None
    row = scorer.prepare(test.prediction, test.golds)
    outcome = (
        f"they become {excerpt(row.prediction)} and {_any_of(row.golds)}"
        if row
        else "extraction leaves nothing of the prediction"
    )
    return (
        f"{excerpt(test.prediction)} and {_any_of(test.golds)} should {test.expect}, but {outcome}."
    )


def _verdict_failure(scorer: Scorer, test: PolicyTest) -> str | None:
    verdict = scorer.judge(test.prediction, test.golds, test.question)
    if verdict.accepted == (test.expect == "accept"):
        return None
    expected, actual = ("rejected", "accepted") if verdict.accepted else ("accepted", "rejected")
    return (
        f"{excerpt(test.prediction)} should be {expected} for {_any_of(test.golds)}, "
        f"but is {actual} ({verdict.reason})."
    )


def _any_of(golds: Sequence[str]) -> str:
    return " or ".join(map(excerpt, golds)) or "no answer"


def order_warnings(steps: Sequence[Step]) -> Iterator[str]:
    for position, step in enumerate(steps):
        earlier, later = steps[:position], steps[position + 1 :]
        yield from islice(_lost_too_early(step, earlier), 1)
        yield from _folded_too_late(step, earlier, later)
        if isinstance(step, Aliases):
            yield from islice(_unreachable_aliases(step, steps), 1)
        if isinstance(step, RemoveWords):
            yield from islice(_unreachable_words(step, earlier), 1)
    result = apply_steps(steps, "the x - y")
    if result.split(" ") != result.split():
        yield (
            f"The steps leave stray spaces, as in {excerpt(result)}, which spoil exact matches. "
            "End with collapse_whitespace."
        )


def _first_to_merge(steps: Sequence[Step], text: str, other: str) -> Step | None:
    stages = zip(steps, trace_steps(steps, text), trace_steps(steps, other), strict=True)
    return next((step for step, one, two in stages if one.split() == two.split()), None)


def _lost_too_early(step: Step, earlier: Sequence[Step]) -> Iterator[str]:
    for what, text, others in _NEEDS.get(step.name, []):
        for other in others:
            if culprit := _first_to_merge(earlier, text, other):
                yield (
                    f"'{step.id}' needs {what}, but '{culprit.id}' runs first and makes "
                    f"{text!r} the same as {other!r}. Move '{step.id}' ahead of it."
                )


def _folded_too_late(step: Step, earlier: Sequence[Step], later: Sequence[Step]) -> Iterator[str]:
    if step.name not in _FOLLOWS:
        return
    text, other, effect = _FOLLOWS[step.name]
    everything = [*earlier, step, *later]
    culprit = _first_to_merge(later, text, other)
    if culprit and not _first_to_merge(everything, text, other):
        yield (
            f"'{step.id}' runs before '{culprit.id}' {effect}, so {text!r} and {other!r} "
            f"stay different. Move '{step.id}' after it."
        )


def _unreachable_aliases(step: Aliases, steps: Sequence[Step]) -> Iterator[str]:
    pairs = ((alias, name) for name, aliases in step.table.items() for alias in aliases)
    for alias, name in islice(pairs, _ALIASES_TRIED):
        if not _first_to_merge(steps, alias, name):
            yield (
                f"In '{step.id}', {excerpt(alias)} does not match {excerpt(name)}, because an "
                f"earlier step changes one of them. Move '{step.id}' to the front."
            )


def _unreachable_words(step: RemoveWords, earlier: Sequence[Step]) -> Iterator[str]:
    for word in step.words:
        arriving = apply_steps(earlier, f"{word} x")
        if step(arriving).split() != ["x"] and arriving != f"{word} x":
            yield (
                f"'{step.id}' never sees {excerpt(word)}, as earlier steps turn it into "
                f"{excerpt(arriving.removesuffix(' x'))}. List that form, or move the step ahead."
            )
