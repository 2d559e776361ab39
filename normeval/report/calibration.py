"""Agreement with people's verdicts, as data and as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from typing import Any

from normeval.calibration.agreement import Agreement, Disagreement
from normeval.report.blocks import (
    Block,
    Column,
    Heading,
    Paragraph,
    Table,
    Verbatim,
    label,
    quoted,
)
from normeval.report.score_data import envelope

_EXAMPLES_SHOWN = 3
_LONGEST_TEXT = 160


def calibration_data(results: Sequence[Agreement], warnings: Sequence[str]) -> dict[str, Any]:
    return envelope(list(map(_result_data, results)), warnings)


def _result_data(result: Agreement) -> dict[str, Any]:
    keys = (
        *("system", "policy", "signature", "total", "missing", "accuracy", "kappa"),
        *("false_accepts", "false_rejects", "true_accepts", "true_rejects"),
    )
    return {
        **{key: getattr(result, key) for key in keys},
        "steps": list(map(asdict, result.steps)),
        "false_accept_examples": list(map(_example_data, result.false_accept_examples)),
        "false_reject_examples": list(map(_example_data, result.false_reject_examples)),
    }


def _example_data(example: Disagreement) -> dict[str, Any]:
    return asdict(example) | {"golds": list(example.golds), "steps": list(example.steps)}


def calibration_blocks(results: Sequence[Agreement]) -> Iterator[Block]:
    several_systems = len({result.system for result in results}) > 1
    yield _summary(results, several_systems)
    for result in results:
        if details := list(_details(result)):
            yield Heading(f"{result.system}, {result.policy}" if several_systems else result.policy)
            yield from details
    yield Verbatim(list(dict.fromkeys(result.signature for result in results)))


def _summary(results: Sequence[Agreement], several_systems: bool) -> Table:
    titles = ("Rows", "Accuracy", "Kappa", "False accepts", "False rejects")
    columns = [label("System"), label("Policy"), *map(Column, titles)]
    rows = [
        [
            result.system,
            result.policy,
            f"{result.total:,}",
            f"{result.accuracy:.2f}",
            "n/a" if result.kappa is None else f"{result.kappa:.3f}",
            f"{result.false_accepts:,} ({result.false_accepts / result.total:.1%})",
            f"{result.false_rejects:,} ({result.false_rejects / result.total:.1%})",
        ]
        for result in results
    ]
    if several_systems:
        return Table(columns, rows, sectioned=True)
    return Table(columns[1:], [row[1:] for row in rows])


def _details(result: Agreement) -> Iterator[Block]:
    effects = [effect for effect in map(astuple, result.steps) if any(effect[1:])]
    if effects:
        errors = ("False accepts", "False rejects")
        counts = [Column(title, error) for error in errors for title in ("Caused", "Cured")]
        rows = [[step, *(f"{count:,}" for count in numbers)] for step, *numbers in effects]
        yield Table([label("Step"), *counts], rows)
    for title, count, examples in (
        ("Accepted, but labelled wrong", result.false_accepts, result.false_accept_examples),
        ("Rejected, but labelled right", result.false_rejects, result.false_reject_examples),
    ):
        if shown := examples[:_EXAMPLES_SHOWN]:
            yield Paragraph(f"{title} ({len(shown)} of {count:,}):")
            columns = list(map(label, ("Id", "Prediction", "Golds", "Caused by")))
            yield Table(columns, list(map(_example_row, shown)))


def _example_row(example: Disagreement) -> list[str]:
    return [
        _shortened(example.id),
        "(missing)" if example.prediction is None else quoted(_shortened(example.prediction)),
        _shortened(", ".join(map(quoted, example.golds))) or "(none)",
        ", ".join(example.steps) or "-",
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 3] + "..."
