"""DPR finds a gold that has no tokens in every prediction."""

from normeval.metrics.row import NO_ANSWER
from normeval.metrics.standard import Rules


class QuirkyRules(Rules):
    def contains(self, prediction: str, gold: str) -> bool:
        is_blank = gold is not NO_ANSWER and not self.tokenized(gold).tokens
        return is_blank or super().contains(prediction, gold)
