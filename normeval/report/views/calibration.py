"""Agreement with labels, as data and as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from typing import Any

from normeval.labels.agreement import Agreement, Counts, Disagreement
from normeval.labels.tuning import Tuning
from normeval.report.blocks import (
    Block,
    Bounds,
    Cell,
    Count,
    DataTable,
    Figure,
    Heading,
    Paragraph,
    TableColumn,
    Verbatim,
    gain,
    label,
    quoted,
    shortened,
)
from normeval.report.render.cells import (
    cell_text,
    score_text,
)
from normeval.report.views.metric_cells import (
    title,
)
from normeval.report.views.score_data import envelope
from normeval.report.views.tuning import tuning_blocks, tuning_data

_EXAMPLES_SHOWN = 3
_LONGEST_TEXT = 160
_COUNT_TITLES = ("Rows", "Labels", "Accuracy")


def calibration_data(
    results: Sequence[Agreement], warnings: Sequence[str], by: str | None, tuning: Tuning | None
) -> dict[str, Any]:
    data = envelope([_result_data(result, by) for result in results], warnings)
    return data | ({"tuning": tuning_data(tuning)} if tuning else {})


def _result_data(result: Agreement, by: str | None) -> dict[str, Any]:
    groups = {value: _estimated(counts) for value, counts in result.by.items()}
    return {
        **{key: getattr(result, key) for key in ("system", "policy", "signature", "missing")},
        **_estimated(result),
        "scores": dict(result.scores),
        "overstatement": result.overstatement,
        "reasons": {reason: _counts_data(counts) for reason, counts in result.reasons.items()},
        **({} if by is None else {"by": {"field": by, "groups": groups}}),
        "steps": list(map(asdict, result.steps)),
        "unexamined_rows": result.unexamined_rows,
        "false_accept_examples": list(map(_example_data, result.false_accept_examples)),
        "false_reject_examples": list(map(_example_data, result.false_reject_examples)),
    }


def _counts_data(counts: Counts) -> dict[str, Any]:
    errors = ("false_accepts", "false_rejects", "true_accepts", "true_rejects")
    return {key: getattr(counts, key) for key in ("rows", "total", "accuracy", *errors)}


def _estimated(counts: Counts) -> dict[str, Any]:
    return _counts_data(counts) | {"kappa": counts.kappa, "estimate": counts.estimate._asdict()}


def _example_data(example: Disagreement) -> dict[str, Any]:
    return asdict(example) | {"golds": list(example.golds), "steps": list(example.steps)}


def calibration_blocks(
    results: Sequence[Agreement], by: str | None, tuning: Tuning | None
) -> Iterator[Block]:
    several_systems = len({result.system for result in results}) > 1
    yield _summary(results, several_systems)
    for result in results:
        yield Heading(f"{result.system}, {result.policy}" if several_systems else result.policy)
        yield from _estimate_blocks(result)
        if by is not None:
            yield _group_table(result, by)
        yield _reason_table(result)
        yield from _details(result)
    if tuning:
        yield from tuning_blocks(tuning)
    yield Verbatim(list(dict.fromkeys(result.signature for result in results)))


def _summary(results: Sequence[Agreement], several_systems: bool) -> DataTable:
    titles = ("Labels", "Accuracy", "Kappa", "False accepts", "False rejects")
    columns = [label("System"), label("Policy"), *map(TableColumn, titles)]
    rows: list[list[Cell]] = [
        [
            result.system,
            result.policy,
            Count(result.total),
            Figure(result.accuracy) if result.accuracy is not None else None,
            Figure(result.kappa, decimals=3) if result.kappa is not None else "n/a",
            Count(result.false_accepts, result.total),
            Count(result.false_rejects, result.total),
        ]
        for result in results
    ]
    if several_systems:
        return DataTable(columns, rows, sectioned=True)
    return DataTable(columns[1:], [row[1:] for row in rows])


def _estimate_blocks(result: Agreement) -> Iterator[Block]:
    right = score_text(result.estimate.value)
    if result.total == result.rows:
        yield Paragraph(f"Truly right: {right}%, with every row labelled.")
    else:
        yield Paragraph(
            f"Truly right: {right}% of {result.rows:,} rows "
            f"(95% interval {cell_text(_interval(result))}). "
            "This holds only if the labelled rows are a random sample."
        )
    gaps = result.overstatement
    rows: list[list[Cell]] = [
        [title(name), Figure(own), gain(gaps[name])] for name, own in result.scores.items()
    ]
    yield DataTable([label("Metric"), TableColumn("Score"), TableColumn("Overstates by")], rows)


def _interval(counts: Counts) -> Bounds:
    return Bounds(counts.estimate.low, counts.estimate.high)


def _count_cells(counts: Counts) -> list[Cell]:
    accuracy = None if counts.accuracy is None else Figure(counts.accuracy)
    return [Count(counts.rows), Count(counts.total), accuracy]


def _group_table(result: Agreement, by: str) -> DataTable:
    titles = (*_COUNT_TITLES, "False accepts", "False rejects", "Truly right", "95% interval")
    rows: list[list[Cell]] = [
        [
            value,
            *_count_cells(own),
            Count(own.false_accepts),
            Count(own.false_rejects),
            Figure(own.estimate.value),
            _interval(own),
        ]
        for value, own in result.by.items()
    ]
    return DataTable([label(by), *map(TableColumn, titles)], rows)


def _reason_table(result: Agreement) -> DataTable:
    def verdict(counts: Counts) -> str:
        return " or ".join("yes" if own.accepted else "no" for own in counts.strata if own.rows)

    rows: list[list[Cell]] = [
        [reason, verdict(own), *_count_cells(own)] for reason, own in result.reasons.items()
    ]
    return DataTable([label("Reason"), label("Accepted"), *map(TableColumn, _COUNT_TITLES)], rows)


def _details(result: Agreement) -> Iterator[Block]:
    effects = [effect for effect in map(astuple, result.steps) if any(effect[1:])]
    if effects:
        errors = ("False accepts", "False rejects")
        counts = [TableColumn(change, error) for error in errors for change in ("Caused", "Cured")]
        rows: list[list[Cell]] = [[step, *map(Count, numbers)] for step, *numbers in effects]
        yield DataTable([label("Step"), *counts], rows)
    for kind, count, examples in (
        ("Accepted, but labelled wrong", result.false_accepts, result.false_accept_examples),
        ("Rejected, but labelled right", result.false_rejects, result.false_reject_examples),
    ):
        if shown := examples[:_EXAMPLES_SHOWN]:
            yield Paragraph(f"{kind} ({len(shown)} of {count:,}):")
            columns = list(map(label, ("Id", "Answer", "Golds", "Reason (deciding steps)")))
            yield DataTable(columns, list(map(_example_row, shown)))


def _example_row(example: Disagreement) -> list[str]:
    answer = example.extracted_prediction or example.prediction
    return [
        shortened(example.id, _LONGEST_TEXT),
        "(missing)" if answer is None else quoted(shortened(answer, _LONGEST_TEXT)),
        shortened(", ".join(map(quoted, example.golds)), _LONGEST_TEXT) or "(none)",
        example.reason + (f" ({', '.join(example.steps)})" if example.steps else ""),
    ]
