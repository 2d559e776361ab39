"""The values of `scoring.quirks`: changes to the standard metrics that one scorer alone makes."""

from collections.abc import Sequence

from normeval.metrics.options import Scoring
from normeval.metrics.quirks.drop import DropRules
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import ZERO, Rules, Score
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import apply_steps
from normeval.steps.text.words import RemoveArticles


class DprRules(Rules):
    """DPR finds a gold that has no tokens in every prediction."""

    def contains(self, prediction: str, gold: str) -> bool:
        is_blank = gold is not NO_ANSWER and not self.tokenized(gold).tokens
        return is_blank or super().contains(prediction, gold)


class HelmRules(Rules):
    """HELM never matches a blank prediction, and its form of F1 differs in the last bit."""

    def score_each_gold(self, row: Row) -> list[Score]:
        scores = super().score_each_gold(row)
        if row.raw_prediction.strip():
            return scores
        return [score._replace(exact_match=0.0, accepted=0.0) for score in scores]

    def f1(self, precision: float, recall: float) -> float:
        return 1 / (0.5 / precision + 0.5 / recall)


class LightevalRules(HelmRules):
    """lighteval has HELM's F1. It trims both sides for exact match alone, and never matches ''."""

    def score_each_gold(self, row: Row) -> list[Score]:
        prediction = self._trimmed(row.prediction, row.raw_prediction)
        golds = self.golds_that_count(list(map(self._trimmed, row.golds, row.raw_golds)))
        exact = float(bool(row.raw_prediction) and prediction in golds)
        return [
            own._replace(exact_match=exact, accepted=exact)
            for own in Rules.score_each_gold(self, row)
        ]

    def _trimmed(self, normalized: str, raw: str) -> str:
        return normalized if raw == raw.strip() else apply_steps(self.steps, raw.strip())


class InspectRules(Rules):
    """Inspect scores an emptied gold 0, but may compare it again with its articles kept."""

    def score_each_gold(self, row: Row) -> list[Score]:
        return [
            self.compare(row.prediction, gold) if gold else self._retry(row, raw_gold)
            for gold, raw_gold in zip(row.golds, row.raw_golds, strict=True)
        ]

    def _retry(self, row: Row, raw_gold: str) -> Score:
        keeping_articles = [s for s in self.steps if not isinstance(s, RemoveArticles)]
        gold = apply_steps(keeping_articles, raw_gold)
        if row.prediction or not gold:
            return ZERO
        return self.compare(apply_steps(keeping_articles, row.raw_prediction), gold)


_RULES: dict[str | None, type[Rules]] = {
    None: Rules,
    "dpr": DprRules,
    "drop": DropRules,
    "helm": HelmRules,
    "inspect": InspectRules,
    "lighteval": LightevalRules,
}


def rules_for(options: Scoring, steps: Sequence[Step]) -> Rules:
    return _RULES[options.quirks](options, steps)
