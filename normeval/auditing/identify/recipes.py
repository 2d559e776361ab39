"""A scorer as four stages. Scorers that have a stage in common get the same object for it."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from normeval.auditing.identify.space import Combination, policy_keys, section_of
from normeval.metrics.base import Metric
from normeval.metrics.options import Scoring
from normeval.metrics.standard import Rules
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.verdict.rule import Accept

# The `scoring` options that need no more of a row than its normalized texts: those that say which
# golds count, and those that say how the prediction is compared with them.
_COUNTING = {"empty_golds", "no_golds"}
_COMPARING = {"golds", "tokens", "overlap", "both_empty_f1", "round_f1", "closed_answers"}

_BLANK = Policy.model_construct(name="")


class Recipe(NamedTuple):
    """The stages, in the order in which a row passes them."""

    # Its policy only extracts.
    extractor: Scorer
    steps: tuple[Step, ...]
    # What picks the golds that count. With None, the comparer reads the whole row, raw texts too.
    counting: Rules | None
    comparer: Scorer


def recipe_of_policy(policy: Policy, metrics: Collection[str]) -> Recipe:
    """What gives the scores, in these metrics, of a policy that does not select."""
    extractor = _extractor(policy.extract, policy.extract_gold, policy.scoring.emptied)
    return Recipe(extractor, _shared(policy.steps), *_comparison(_trimmed(policy, metrics)))


def recipe_of_combination(combination: Combination) -> Recipe:
    # There are thousands, and loading a policy for each would take longer than scoring them.
    extracting, normalizing, comparing = (
        _recipe_of_part(tuple(pair for pair in combination if section_of(pair[0]) == section))
        for section in ("extract", "steps", None)
    )
    return Recipe(extracting.extractor, normalizing.steps, comparing.counting, comparing.comparer)


@cache
def _recipe_of_part(part: Combination) -> Recipe:
    policy = load_policy(policy_keys(part))
    return recipe_of_policy(policy, policy.columns)


def _trimmed(policy: Policy, metrics: Collection[str]) -> Policy:
    """`policy` without the verdict and the further metrics, where they cannot move these."""
    if "accepted" in metrics or policy.accept.void:
        return policy
    needed = tuple(own for own in policy.metrics if not set(metrics).isdisjoint(own.column_names))
    return policy.replace(metrics=needed, accept=Accept.model_construct())


def _shared(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Equal steps become one object, since a `Trial` knows a step by its identity."""
    return tuple(map(_first_equal, steps))


@cache
def _first_equal(step: Step) -> Step:
    return step


@cache
def _extractor(extract: tuple[Step, ...], of_gold: tuple[Step, ...], emptied: str) -> Scorer:
    scoring = Scoring.model_validate({"emptied": emptied})
    return Scorer(
        _BLANK.replace(extract=_shared(extract), extract_gold=_shared(of_gold), scoring=scoring)
    )


def _comparison(policy: Policy) -> tuple[Rules | None, Scorer]:
    """The last two stages."""
    if _reads_whole_rows(policy):
        return None, Scorer(policy)
    options = policy.scoring.options()
    counting = {key: value for key, value in options.items() if key in _COUNTING}
    comparing = {key: value for key, value in options.items() if key in _COMPARING}
    if comparing.get("golds") == "first":  # Its other values combine the scores of all that count.
        counting["golds"] = comparing.pop("golds")
    takes_golds_as_they_come = Scoring(**comparing, empty_golds="keep", no_golds="zero")
    return _rules(Scoring(**counting)), _comparer(takes_golds_as_they_come, policy.metrics)


def _reads_whole_rows(policy: Policy) -> bool:
    # The extractor applies `emptied`.
    other_options = policy.scoring.options().keys() - _COUNTING - _COMPARING - {"emptied"}
    has_row_metric = any(type(own).score_row is not Metric.score_row for own in policy.metrics)
    return policy.has_verdict or bool(other_options) or has_row_metric


@cache
def _rules(scoring: Scoring) -> Rules:
    return Rules(scoring)


@cache
def _comparer(scoring: Scoring, metrics: tuple[Metric, ...]) -> Scorer:
    return Scorer(_BLANK.replace(scoring=scoring, metrics=metrics))
