"""HELM never matches a blank prediction, and its form of F1 differs in the last bit."""

from normeval.metrics.row import Row
from normeval.metrics.standard import Rules, Score


class QuirkyRules(Rules):
    def score_each_gold(self, row: Row) -> list[Score]:
        scores = super().score_each_gold(row)
        if row.raw_prediction.strip():
            return scores
        return [score._replace(exact_match=0.0, accepted=0.0) for score in scores]

    def f1(self, precision: float, recall: float) -> float:
        return 1 / (0.5 / precision + 0.5 / recall)
