"""The rules by which a function of two texts may compare them, each as keys of a policy."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from normeval.auditing.probing.subjects import Case, Comparing, Subject, agree
from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.policy.loader import load_policy

# Texts that no normalization changes, so that their pairs show the rule alone.
_PLAIN = (
    "zq",
    "qv",
    "zqv",
    "zq qv",
    "qv zq",
    "zq zq",
    "zq zq qv",
    "zq kx qv",
    "kx zq qv",
    "zqv kx",
)
PLAIN_PAIRS: list[Case] = list(product(_PLAIN, repeat=2))
# A full stop and an article are empty only after most normalizations.
EMPTY_PAIRS: list[Case] = list(product(("", " ", ".", "the", "zq"), repeat=2))

_LOOSE_RULES: dict[str, tuple[str, dict[str, str]]] = {
    "the gold as a substring of the prediction": ("substring_overlap", {"within": "prediction"}),
    "the prediction as a substring of the gold": ("substring_overlap", {"within": "gold"}),
    "a substring either way": ("substring_overlap", {}),
    "any shared word": ("shared_words", {}),
    "all of the gold's words, in any order": ("shared_words", {"need": "gold"}),
    "the same words, in any order": ("shared_words", {"need": "both"}),
    "Jaccard similarity of words": ("jaccard", {}),
}


class ComparisonRule(NamedTuple):
    name: str
    # The column that has the score, and the keys of a policy that make it so.
    column: str
    scoring: dict[str, object]
    metric: tuple[str, dict[str, str]] | None = None

    def keys(self) -> dict[str, Any]:
        # The function sees every gold, even one that it makes empty.
        keys: dict[str, Any] = {"scoring": {**self.scoring, "empty_golds": "keep"}}
        if self.metric:
            name, options = self.metric
            keys["metrics"] = [{name: {"id": self.column, **options}}]
        return keys

    def comparing(self) -> Comparing:
        policy = load_policy({"steps": [], **self.keys()})
        measurer = Measurer(policy.scoring, (), policy.metrics)

        @cache
        def compare(prediction: str, gold: str) -> float:
            return float(measurer.best(self.column, Row(prediction, [gold], prediction, [gold])))

        return compare


def fitting_rules(subject: Subject, column: str) -> list[ComparisonRule]:
    """Those that agree on plain words. They differ on empty texts, and the best there is first."""

    def misses(rule: ComparisonRule, cases: list[Case]) -> int:
        compare = rule.comparing()
        return sum(not agree(subject.value(*own), compare(*own)) for own in subject.answered(cases))

    fitting = [rule for rule in _rules(column) if not misses(rule, PLAIN_PAIRS)]
    return sorted(fitting, key=lambda rule: misses(rule, list(product(("", "zq"), repeat=2))))


def _rules(column: str) -> Iterator[ComparisonRule]:
    yield EQUALITY
    yield ComparisonRule("the gold's words in a row in the prediction", "contains", {})
    for metric, overlap in product(("f1", "recall", "precision"), ("multiset", "set")):
        name = f"{metric.replace('f1', 'F1')} over {overlap}s"
        scoring: dict[str, object] = {"overlap": overlap} if overlap == "set" else {}
        yield ComparisonRule(name, metric, scoring)
        yield ComparisonRule(name, metric, scoring | {"both_empty_f1": 0})
    gold_in_prediction = next(iter(_LOOSE_RULES))
    yield ComparisonRule(gold_in_prediction, column, {}, ("substring_match", {}))
    for name, (metric, options) in _LOOSE_RULES.items():
        for empty in ({}, {"empty": "zero"}, {"empty": "inside"}):
            yield ComparisonRule(name, column, {}, (metric, options | empty))


EQUALITY = ComparisonRule("equality", "exact_match", {})
