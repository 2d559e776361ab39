"""DPR finds a gold that has no tokens in every prediction."""

from normeval.metrics.standard import Rules


class QuirkyRules(Rules):
    def contains(self, prediction: str, gold: str) -> bool:
        return not self.tokenized(gold).tokens or super().contains(prediction, gold)
