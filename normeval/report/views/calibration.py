"""Agreement with labels, as data and as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from itertools import groupby
from typing import Any

from normeval.base.excerpts import cut_pair
from normeval.labels.agreement import (
    FALSE_ACCEPT,
    FALSE_REJECT,
    Agreement,
    Counts,
    Disagreement,
    Verdicts,
)
from normeval.labels.tuning.search import Tuning
from normeval.language.sentences import rough_words
from normeval.report.blocks import (
    Block,
    Bounds,
    Count,
    DataTable,
    Figure,
    Heading,
    NamedCells,
    Paragraph,
    TableColumn,
    Verbatim,
    label,
    quoted,
    shortened,
    table_of,
)
from normeval.report.render.cells import cell_text, score_text
from normeval.report.views.metric_cells import title
from normeval.report.views.score_data import envelope
from normeval.report.views.tuning import tuning_blocks, tuning_data

# The characters of an answer and its gold together.
_PAIR_WIDTH = 110
_LONGEST_ID = 40
# Less than this would be printed as 0.00.
_LEAST_GAP = 0.005
_POLICY = label("Policy")
_ERRORS = {
    FALSE_ACCEPT: "Accepted, but labelled wrong:",
    FALSE_REJECT: "Rejected, but labelled right:",
}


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
    """A summary of everything, and then each system with its policies side by side."""
    systems = {name: list(own) for name, own in groupby(results, lambda result: result.system)}
    yield _summary(results, has_systems=len(systems) > 1)
    for system, policies in systems.items():
        if len(systems) > 1:
            yield Heading(system)
        yield from _system_blocks(policies, by)
    if tuning:
        yield from tuning_blocks(tuning)
    yield Verbatim(list(dict.fromkeys(result.signature for result in results)))


def _summary(results: Sequence[Agreement], has_systems: bool) -> DataTable:
    rows = []
    for result in results:
        system: NamedCells = {label("System"): result.system} if has_systems else {}
        kappa = "n/a" if result.kappa is None else Figure(result.kappa, decimals=3)
        agreement: NamedCells = {
            _POLICY: result.policy,
            TableColumn("Labels"): Count(result.total),
            TableColumn("Accuracy"): Figure(result.accuracy),
            TableColumn("Kappa"): kappa,
            TableColumn("False accepts"): Count(result.false_accepts, result.total),
            TableColumn("False rejects"): Count(result.false_rejects, result.total),
        }
        rows.append(system | agreement)
    return table_of(rows, sectioned=has_systems)


def _system_blocks(results: Sequence[Agreement], by: str | None) -> Iterator[Block]:
    """`results` are one system's, under each policy."""
    yield Paragraph(_estimate_text(results))
    yield _metric_table(results)
    if by is not None:
        yield _group_table(results, by)
    yield _reason_table(results)
    if steps := [row for result in results for row in _step_rows(result)]:
        yield _by_policy(steps, results)
    for kind, heading in _ERRORS.items():
        if examples := _example_rows(results, kind):
            yield from (Paragraph(heading), _by_policy(examples, results))


def _by_policy(rows: list[NamedCells], results: Sequence[Agreement]) -> DataTable:
    """The rows begin with their policy, which is shown only if there are several."""
    if len(results) > 1:
        return table_of(rows, sectioned=True)
    return table_of([{c: cell for c, cell in row.items() if c != _POLICY} for row in rows])


def _column(name: str, result: Agreement, results: Sequence[Agreement]) -> TableColumn:
    """A column of one policy, which is named above it if there are several."""
    return TableColumn(name, result.policy if len(results) > 1 else "")


def _is_sample(counts: Counts) -> bool:
    return counts.total + counts.copied < counts.rows


def _estimate_text(results: Sequence[Agreement]) -> str:
    first = results[0]
    if not _is_sample(first):
        return f"Truly right: {score_text(first.estimate.value)}%, with every row labelled."
    # An estimate from a sample draws on the verdicts too, so each policy has its own.
    estimates = "; ".join(
        f"{score_text(result.estimate.value)}% (95% interval {cell_text(_interval(result))})"
        + (f" under {result.policy}" if len(results) > 1 else "")
        for result in results
    )
    return (
        f"Truly right, of {first.rows:,} rows: {estimates}. "
        "This holds only if the labelled rows are a random sample."
    )


def _interval(counts: Counts) -> Bounds:
    return Bounds(counts.estimate.low, counts.estimate.high)


def _metric_table(results: Sequence[Agreement]) -> DataTable:
    metrics = dict.fromkeys(name for result in results for name in result.scores)
    if all(own.scores["accepted"] == own.scores.get("exact_match") for own in results):
        del metrics["accepted"]
    rows: dict[str, NamedCells] = {name: {label("Metric"): title(name)} for name in metrics}
    for result in results:
        gaps = {name: gap for name, gap in result.overstatement.items() if name in metrics}
        columns = {
            "Score": result.scores,
            "Overstates by": {name: gap for name, gap in gaps.items() if gap >= _LEAST_GAP},
            "Understates by": {name: -gap for name, gap in gaps.items() if -gap >= _LEAST_GAP},
        }
        for heading, values in columns.items():
            for name in metrics if values else ():
                figure = Figure(values[name]) if name in values else None
                rows[name][_column(heading, result, results)] = figure
    return table_of(list(rows.values()))


def _accuracy(counts: Counts) -> Figure | None:
    return None if counts.accuracy is None else Figure(counts.accuracy)


def _group_table(results: Sequence[Agreement], by: str) -> DataTable:
    rows = []
    for value in results[0].by:
        for result in results:
            counts = result.by[value]
            row: NamedCells = {label(by): value}
            if len(results) > 1:
                # The first column becomes headings, and so loses its title.
                row = {label("Group"): f"{by}: {value}", _POLICY: result.policy}
            row[TableColumn("Labels")] = Count(counts.total)
            row[TableColumn("Accuracy")] = _accuracy(counts)
            row[TableColumn("False accepts")] = Count(counts.false_accepts)
            row[TableColumn("False rejects")] = Count(counts.false_rejects)
            row[TableColumn("Truly right")] = Figure(counts.estimate.value)
            if _is_sample(result):
                row[TableColumn("95% interval")] = _interval(counts)
                row[TableColumn("Rows")] = Count(counts.rows)
            rows.append(row)
    return table_of(rows, sectioned=len(results) > 1)


def _reason_table(results: Sequence[Agreement]) -> DataTable:
    rows = []
    for reason in dict.fromkeys(reason for result in results for reason in result.reasons):
        found = [result.reasons.get(reason) for result in results]
        verdicts = {own.accepted for counts in found if counts for own in counts.verdicts}
        accepted = " or ".join("yes" if own else "no" for own in sorted(verdicts, reverse=True))
        row: NamedCells = {label("Reason"): reason, label("Accepted"): accepted}
        for result, counts in zip(results, found, strict=True):
            row[_column("Rows", result, results)] = Count(counts.rows) if counts else None
            if result.total < result.rows:
                row[_column("Labels", result, results)] = Count(counts.total) if counts else None
            row[_column("Accuracy", result, results)] = _accuracy(counts) if counts else None
        rows.append(row)
    return table_of(rows)


def _step_rows(result: Agreement) -> Iterator[NamedCells]:
    errors = ("False accepts", "False rejects")
    columns = [TableColumn(change, error) for error in errors for change in ("Caused", "Cured")]
    for step, *counts in map(astuple, result.steps):
        if any(counts):
            names: NamedCells = {_POLICY: result.policy, label("Step"): step}
            yield names | dict(zip(columns, map(Count, counts), strict=True))


def _example_rows(results: Sequence[Agreement], kind: Verdicts) -> list[NamedCells]:
    """An error that several policies make for the same reason is shown once."""
    policies: dict[Disagreement, list[str]] = {}
    for result in results:
        for example in result.varied_examples[kind]:
            policies.setdefault(example, []).append(result.policy)
    sections = list(policies.values())
    return [
        {_POLICY: ", ".join(policies[example])} | _example_cells(example)
        for example in sorted(policies, key=lambda own: sections.index(policies[own]))
    ]


def _example_cells(example: Disagreement) -> NamedCells:
    whole = example.extracted_prediction or example.prediction or ""
    answer, gold = cut_pair(whole, example.gold or _nearest(example.golds, whole), _PAIR_WIDTH)
    steps = f" ({', '.join(example.steps)})" if example.steps else ""
    return {
        label("Id"): shortened(example.id, _LONGEST_ID),
        label("Answer"): "(missing)" if example.prediction is None else quoted(answer),
        label("Gold"): quoted(gold) if example.golds else "(none)",
        label("Reason (deciding steps)"): example.reason + steps,
    }


def _nearest(golds: Sequence[str], answer: str) -> str:
    """The gold to show where the verdict names none: that with most of its words in the answer."""
    said = set(rough_words(answer))
    return max(golds, key=lambda gold: len(said.intersection(rough_words(gold))), default="")
