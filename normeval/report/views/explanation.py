"""The calculator's working, as blocks and as data."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from normeval.auditing.findings.finding import Finding
from normeval.base.errors import counted
from normeval.metrics.standard import Score
from normeval.report.blocks import (
    Block,
    Bullets,
    DataTable,
    Heading,
    Paragraph,
    Verbatim,
    label,
    quoted,
)
from normeval.report.views.findings import finding_data
from normeval.scoring.explanation import Calculation, Stage
from normeval.verdict.reasons import REASONS
from normeval.verdict.rule import Verdict


def calculation_blocks(
    calculation: Calculation, has_accept_rule: bool, findings: Sequence[Finding]
) -> Iterator[Block]:
    yield Heading(calculation.policy)
    yield from _stage_blocks(calculation)
    overlap = calculation.overlap
    rows = [
        ["Shared tokens", _tokens(overlap.shared)],
        ["Only in prediction", _tokens(overlap.only_predicted)],
        ["Only in gold", _tokens(overlap.only_gold)],
        ["Exact match", f"{calculation.score.exact_match:.4g}"],
        *_arithmetic(calculation),
        ["Contains a gold", f"{calculation.score.contains:.4g}"],
    ]
    if len(calculation.golds) > 1:
        rows.insert(0, ["Gold with best F1", quoted(overlap.gold)])
    rows += [[name, _tokens(texts)] for name, texts in calculation.working.items()]
    added = (item for item in calculation.metrics.items() if item[0] not in Score._fields)
    rows += [[name, f"{value:.4g}"] for name, value in added]
    if has_accept_rule:
        rows += _verdict_rows(calculation.verdict)
    yield DataTable([label(""), label("")], rows)
    yield from map(Paragraph, calculation.notes)
    if findings:
        yield Bullets(list(map(_finding_line, findings)))
    yield Verbatim([calculation.signature])


def calculation_data(calculation: Calculation, findings: Sequence[Finding]) -> dict[str, Any]:
    overlap = calculation.overlap
    return {
        "policy": calculation.policy,
        "signature": calculation.signature,
        "prediction": calculation.prediction,
        "golds": list(calculation.golds),
        "steps": [asdict(stage) | {"golds": list(stage.golds)} for stage in calculation.stages],
        "best_gold": overlap.gold,
        "shared": list(overlap.shared),
        "only_predicted": list(overlap.only_predicted),
        "only_gold": list(overlap.only_gold),
        **calculation.metrics,
        "reason": calculation.verdict.reason,
        "deciding_gold": calculation.verdict.gold,
        "harmonic_mean": overlap.harmonic_mean,
        "dice": overlap.dice,
        "notes": list(calculation.notes),
        "findings": list(map(finding_data, findings)),
    }


def _verdict_rows(verdict: Verdict) -> Iterator[list[str]]:
    yield ["Accepted", "yes" if verdict.accepted else "no"]
    yield ["Reason", f"{verdict.reason}: {REASONS[verdict.reason]}"]
    if verdict.gold is not None:
        yield ["Deciding gold", quoted(verdict.gold)]


def _finding_line(finding: Finding) -> str:
    step = f" ({finding.step})" if finding.step and finding.scope != "missed" else ""
    title = f"{finding.severity.capitalize()} {finding.code}{step}"
    return f"{title}: {finding.message} Cure: {finding.cure}."


def _stage_blocks(calculation: Calculation) -> Iterator[Block]:
    """The steps that changed either side, and a count of the others."""
    given = Stage("(as given)", calculation.prediction, calculation.golds)
    changing = [
        after
        for before, after in pairwise([given, *calculation.stages])
        if (after.prediction, after.golds) != (before.prediction, before.golds)
    ]
    rows = [
        [stage.step, quoted(stage.prediction), " ".join(map(quoted, stage.golds))]
        for stage in [given, *changing]
    ]
    golds = "Gold" if len(calculation.golds) == 1 else "Golds"
    yield DataTable([label("After step"), label("Prediction"), label(golds)], rows)
    if others := len(calculation.stages) - len(changing):
        yield Paragraph(f"{counted(others, 'other step' if changing else 'step')} changed nothing.")


def _tokens(tokens: Sequence[str]) -> str:
    return " ".join(map(quoted, tokens)) or "none"


def _arithmetic(calculation: Calculation) -> list[list[str]]:
    overlap = calculation.overlap
    shared, predicted, gold = len(overlap.shared), overlap.predicted_count, overlap.gold_count
    if not (predicted and gold):
        score = calculation.score
        reason = "one side has no tokens" if predicted or gold else "neither side has a token"
        values = {"Precision": score.precision, "Recall": score.recall, "F1": score.f1}
        return [[name, f"{value:.4g}, as {reason}"] for name, value in values.items()]
    precision, recall = f"{overlap.precision:.4g}", f"{overlap.recall:.4g}"
    harmonic = (
        f"2 x {precision} x {recall} / ({precision} + {recall}) = {overlap.harmonic_mean:.4g}"
    )
    return [
        ["Precision", f"{shared} shared / {predicted} predicted = {precision}"],
        ["Recall", f"{shared} shared / {gold} gold = {recall}"],
        ["F1, harmonic mean", harmonic if shared else "0, as no token is shared"],
        ["F1, Dice", f"2 x {shared} / ({predicted} + {gold}) = {overlap.dice:.4g}"],
    ]
