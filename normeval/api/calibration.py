"""Policies' verdicts against people's."""

from collections.abc import Callable, Iterable
from typing import Any

from normeval.api.arguments import Phrases, Policies, load_policies, phrases
from normeval.api.outcomes import Outcome
from normeval.api.reading import column_name, sources_of
from normeval.calibration.agreement import Agreement, measure_agreement
from normeval.errors import InputError
from normeval.report.blocks import Block
from normeval.report.calibration import calibration_blocks, calibration_data
from normeval.scoring.evaluator import Evaluator


class Calibration(Outcome[Agreement]):
    """The agreement of each system and policy. Index it by policy, or by (system, policy)."""

    def to_dict(self) -> dict[str, Any]:
        return calibration_data(self.results, self.warnings)

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return calibration_blocks(self.results)


def calibrate(
    predictions: Any,
    answers: Any = None,
    labels: str | Iterable[Any] | None = None,
    policies: Policies = None,
    *,
    ids: Iterable[Any] | None = None,
    no_answer: Phrases = (),
    progress: Callable[[float], None] | None = None,
) -> Calibration:
    """Compare each policy's `accept` rule with people's verdicts.

    `labels` names a column of what `read` returned, or gives a value for each row of lists:
    true or false, yes or no, 1 or 0. The other arguments are those of `evaluate`.
    """
    column = column_name(labels, "labels")
    if column is None:
        raise InputError("Pass labels=: the name of the verdicts' column, or a value for each row.")
    evaluator = Evaluator(load_policies(policies), no_answer=phrases(no_answer))
    sources = sources_of(predictions, answers, ids, {"labels": labels})
    return Calibration(*measure_agreement(evaluator, sources, column, progress))
