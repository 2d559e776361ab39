"""Loose comparisons that home-made scorers use, often under the name of exact match."""

from abc import abstractmethod
from typing import Literal

from pydantic import Field

from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric


class LooseRule(Metric):
    """A rule for texts that are not empty, and a choice of what an empty one scores."""

    empty: Literal["equal", "zero", "inside"] = Field(
        default="equal",
        description="An empty text matches only another, or nothing at all. With `inside` the "
        "rule decides, and so finds it inside any text.",
    )

    def __call__(self, prediction: str, gold: str) -> float:
        if (prediction and gold) or self.empty == "inside":
            return self.compare(prediction, gold)
        return self.empty == "equal" and prediction == gold

    @abstractmethod
    def compare(self, prediction: str, gold: str) -> float:
        """The score by the rule alone."""


@register_metric
class SubstringOverlap(LooseRule):
    """Whether either text is a run of characters in the other. So `9` matches `1984`."""

    name = "substring_overlap"
    examples = (({}, "york", ["new york"]), ({"within": "gold"}, "new york", ["york"]))

    within: Literal["either", "gold", "prediction"] = Field(
        default="either", description="The text that must hold the other."
    )

    def compare(self, prediction: str, gold: str) -> float:
        in_gold = self.within != "prediction" and prediction in gold
        return in_gold or (self.within != "gold" and gold in prediction)


@register_metric
class SharedWords(LooseRule):
    """Whether the texts share a word, or all of some words, in any order."""

    name = "shared_words"
    examples = (({}, "new delhi", ["new york"]), ({"need": "gold"}, "york is new", ["new york"]))

    need: Literal["any", "gold", "both"] = Field(
        default="any", description="Any one word, all of the gold's, or all of both texts'."
    )

    def compare(self, prediction: str, gold: str) -> float:
        predicted, expected = set(prediction.split()), set(gold.split())
        if self.need == "any":
            return not predicted.isdisjoint(expected)
        return expected <= predicted if self.need == "gold" else expected == predicted


@register_metric
class Jaccard(LooseRule):
    """The distinct words that both texts have, as a share of those that either has."""

    name = "jaccard"
    examples = (({}, "new delhi", ["new york"]),)

    def compare(self, prediction: str, gold: str) -> float:
        predicted, expected = set(prediction.split()), set(gold.split())
        return len(predicted & expected) / max(1, len(predicted | expected))
