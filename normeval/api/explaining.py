"""The calculator for one row."""

from dataclasses import dataclass
from typing import Any

from normeval.api.arguments import Phrases, phrases
from normeval.errors import InputError
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.signature import signature_of
from normeval.readers import read_golds, read_prediction
from normeval.report.explanation import calculation_blocks, calculation_data
from normeval.report.terminal import to_terminal
from normeval.scoring.explanation import Calculation, calculate
from normeval.scoring.metrics import Score
from normeval.scoring.scorer import Scorer


@dataclass(frozen=True, repr=False)
class Explanation:
    """How one row got its score. Print it, or take `to_dict()`."""

    _calculation: Calculation
    _has_accept_rule: bool

    @property
    def score(self) -> Score:
        return self._calculation.score

    def to_dict(self) -> dict[str, Any]:
        return calculation_data(self._calculation)

    def __repr__(self) -> str:
        return to_terminal(calculation_blocks(self._calculation, self._has_accept_rule))


def explain(
    prediction: Any, answers: Any, policy: PolicyLike = DEFAULT_POLICY, *, no_answer: Phrases = ()
) -> Explanation:
    """Both sides after every step, the tokens they share, and the arithmetic of the metrics."""
    text = read_prediction(prediction)
    if text is None:
        raise InputError("A missing prediction scores 0; there is nothing more to explain.")
    loaded, abstentions = load_policy(policy), phrases(no_answer)
    signature = signature_of(loaded, abstentions)
    calculation = calculate(Scorer(loaded, abstentions), text, read_golds(answers), signature)
    return Explanation(calculation, bool(loaded.accept.options()))
