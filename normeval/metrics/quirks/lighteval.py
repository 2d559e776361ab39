"""lighteval has HELM's F1. It trims both sides for exact match alone, and never matches ''."""

from normeval.metrics.quirks import helm
from normeval.metrics.row import Row
from normeval.metrics.standard import Rules, Score
from normeval.steps.engine.pipeline import apply_steps


class QuirkyRules(helm.QuirkyRules):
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
