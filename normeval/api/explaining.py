"""The calculator for one row."""

from dataclasses import dataclass
from typing import Any

from normeval.api.arguments import Phrases, phrases
from normeval.auditing.findings.finding import Finding
from normeval.auditing.findings.inspection import findings_for
from normeval.errors import InputError
from normeval.metrics.standard import Score
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.signature import signature_of
from normeval.readers import read_golds, read_prediction
from normeval.report.explanation import calculation_blocks, calculation_data
from normeval.report.terminal import to_terminal
from normeval.scoring.explanation import Calculation, calculate
from normeval.scoring.scorer import Scorer


@dataclass(frozen=True, repr=False)
class Explanation:
    """How one row got its score. Print it, or take `to_dict()`."""

    _calculation: Calculation
    _has_accept_rule: bool
    # What an audit would say of this row, the gravest first.
    findings: tuple[Finding, ...]

    @property
    def score(self) -> Score:
        return self._calculation.score

    def to_dict(self) -> dict[str, Any]:
        return calculation_data(self._calculation, self.findings)

    def __repr__(self) -> str:
        blocks = calculation_blocks(self._calculation, self._has_accept_rule, self.findings)
        return to_terminal(blocks)


def explain(
    prediction: Any, answers: Any, policy: PolicyLike = DEFAULT_POLICY, *, no_answer: Phrases = ()
) -> Explanation:
    """Both sides after every step, the tokens they share, the arithmetic, and the findings."""
    text = read_prediction(prediction)
    if text is None:
        raise InputError("A missing prediction scores 0; there is nothing more to explain.")
    loaded, abstentions = load_policy(policy), phrases(no_answer)
    signature = signature_of(loaded, abstentions)
    scorer, golds = Scorer(loaded, abstentions), read_golds(answers)
    calculation = calculate(scorer, text, golds, signature)
    findings = findings_for(scorer, abstentions, text, golds)
    return Explanation(calculation, bool(loaded.accept.options()), tuple(findings))
