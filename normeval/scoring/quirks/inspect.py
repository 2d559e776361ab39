"""Inspect scores an emptied gold 0, unless putting the articles back gives it a second chance."""

from normeval.policy.model import Policy
from normeval.scoring.metrics import ZERO, Row, Rules, Score
from normeval.steps.pipeline import apply_steps
from normeval.steps.words import RemoveArticles


class QuirkyRules(Rules):
    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self._keeping_articles = [s for s in policy.steps if not isinstance(s, RemoveArticles)]

    def score_each_gold(self, row: Row) -> list[Score]:
        return [
            self.compare(row.prediction, gold) if gold else self._retry(row, raw_gold)
            for gold, raw_gold in zip(row.golds, row.raw_golds, strict=True)
        ]

    def _retry(self, row: Row, raw_gold: str) -> Score:
        gold = apply_steps(self._keeping_articles, raw_gold)
        if row.prediction or not gold:
            return ZERO
        return self.compare(apply_steps(self._keeping_articles, row.raw_prediction), gold)
