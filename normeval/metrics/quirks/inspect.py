"""Inspect scores an emptied gold 0, unless putting the articles back gives it a second chance."""

from normeval.metrics.row import Row
from normeval.metrics.standard import ZERO, Rules, Score
from normeval.steps.engine.pipeline import apply_steps
from normeval.steps.text.words import RemoveArticles


class QuirkyRules(Rules):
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
