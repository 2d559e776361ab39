"""The calculator for one row."""

from dataclasses import dataclass, replace
from typing import Any

from normeval.api.rows import RowFields, question_text
from normeval.api.runs import Phrases, phrases, settings_for
from normeval.auditing.findings.finding import Finding
from normeval.auditing.findings.inspection import findings_for
from normeval.base.errors import InputError
from normeval.metrics.standard import Score
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.signature import Settings, with_settings
from normeval.readers import read_golds, read_prediction
from normeval.report.render.terminal import to_terminal
from normeval.report.views.explanation import calculation_blocks, calculation_data
from normeval.scoring.explanation import Calculation, calculate
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.verdict.rule import Verdict


@dataclass(frozen=True, repr=False)
class Explanation:
    """How one row got its score. Printing it shows the steps that changed something.

    `to_dict()` has every step.
    """

    _calculation: Calculation
    _has_accept_rule: bool
    # What an audit would say of this row, the most severe first.
    findings: tuple[Finding, ...]

    @property
    def score(self) -> Score:
        return self._calculation.score

    @property
    def verdict(self) -> Verdict:
        return self._calculation.verdict

    def to_dict(self) -> dict[str, Any]:
        return calculation_data(self._calculation, self.findings)

    def __repr__(self) -> str:
        blocks = calculation_blocks(self._calculation, self._has_accept_rule, self.findings)
        return to_terminal(blocks)


def explain(
    prediction: object,
    answers: object,
    policy: PolicyLike = DEFAULT_POLICY,
    *,
    no_answer: Phrases = (),
    question: str | None = None,
    fields: RowFields = None,
) -> Explanation:
    """Both sides after every step, the tokens they share, the arithmetic, and the findings."""
    text = read_prediction(prediction)
    if text is None:
        raise InputError("A missing prediction scores 0; there is nothing more to explain.")
    loaded = load_policy(policy)
    abstentions = settings_for([loaded], Settings(phrases(no_answer))).no_answer
    branch = branch_for(loaded, fields)
    scorer, golds = Scorer(branch, abstentions), read_golds(answers)
    signature = with_settings(loaded.signature, abstentions)
    calculation = calculate(scorer, text, golds, question_text(question), signature)
    if loaded.select:
        notes = (f"By {loaded.select.by}, the row takes {branch.title}.", *calculation.notes)
        calculation = replace(calculation, policy=loaded.name, notes=notes)
    findings = findings_for(scorer, abstentions, text, golds)
    return Explanation(calculation, branch.has_verdict, tuple(findings))
