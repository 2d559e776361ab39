"""The yes/no verdict of a policy's `accept` rule."""

from normeval.scoring.metrics import Row, Rules


def accepts(rules: Rules, row: Row) -> bool:
    rule = rules.policy.accept
    scores = rules.score_each_gold(row)
    return any(getattr(score, rule.metric) >= rule.threshold for score in scores)
