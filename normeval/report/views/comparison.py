"""Two runs compared, for programs and for people."""

from collections.abc import Iterator, Sequence
from typing import Any

from normeval.base.errors import counted, in_words
from normeval.report.blocks import (
    Block,
    Bounds,
    Cell,
    DataTable,
    Figure,
    Heading,
    NamedCells,
    Paragraph,
    PValue,
    TableColumn,
    Verbatim,
    gain,
    label,
    quoted,
    table_of,
)
from normeval.report.render.cells import gain_text
from normeval.report.views.metric_cells import title
from normeval.scoring.results.changes import Change, ChangedRow

_ROWS_SHOWN = 10
_LONGEST_TEXT = 120


def change_data(change: Change) -> dict[str, Any]:
    return {
        "system": change.system,
        **({"dataset": change.dataset} if change.dataset else {}),
        **({"datasets": list(change.datasets)} if change.datasets else {}),
        "policy": change.policy,
        "systems": list(change.systems),
        "policies": list(change.policies),
        "signatures": list(change.signatures),
        "total": change.total,
        "metrics": {
            name: own._asdict() | {"interval": list(own.interval)}
            for name, own in change.metrics.items()
        },
        "metric": change.metric,
        "form": {
            "policy": change.lenient,
            "fixed": _form_only(change.fixed),
            "broken": _form_only(change.broken),
            "points": change.form_points,
        },
        "fixed": [row._asdict() for row in change.fixed],
        "broken": [row._asdict() for row in change.broken],
    }


def change_blocks(changes: Sequence[Change], wide: bool) -> Iterator[Block]:
    for change in changes:
        yield Heading(f"{change.label}: {counted(change.total, 'question')}")
        yield _metric_table(change)
        if change.datasets:
            yield Paragraph(f"{in_words(change.datasets)} weigh the same.")
            continue
        yield Paragraph(_summary(change))
        yield from _row_blocks("Broken", change.broken, wide)
        yield from _row_blocks("Fixed", change.fixed, wide)
    if signatures := {line: None for change in changes for line in change.signatures if line}:
        yield Verbatim(list(signatures))


def _form_only(rows: Sequence[ChangedRow]) -> int:
    return sum(row.form_only for row in rows)


def _metric_table(change: Change) -> DataTable:
    rows: list[list[Cell]] = []
    for name in change.headline:
        old, new, difference, interval, p_value = change.metrics[name]
        test = gain(difference), Bounds(*interval, is_gain=True), PValue(p_value)
        rows.append([title(name), Figure(old), Figure(new), *test])
    titles = ["Old", "New", "Change", "95% interval", "p"]
    return DataTable([label("Metric"), *map(TableColumn, titles)], rows)


def _summary(change: Change) -> str:
    metric = title(change.metric)
    changed = {
        kind: rows for kind, rows in [("fixed", change.fixed), ("broken", change.broken)] if rows
    }
    if not changed:
        return f"By {metric}, no question was fixed or broken."
    counts = ", ".join(f"{len(rows):,} {kind}" for kind, rows in changed.items())
    in_form = [
        f"{count:,} of the {kind}" for kind, rows in changed.items() if (count := _form_only(rows))
    ]
    if not in_form:
        return f"By {metric}: {counts}."
    substance = change.metrics[change.metric].difference - change.form_points
    return (
        f"By {metric}: {counts}. Only the form changed in {in_words(in_form)}, where "
        f"{change.lenient} gives both answers the same verdict. Form accounts for "
        f"{gain_text(change.form_points)} points, and substance for {gain_text(substance)}."
    )


def _row_blocks(kind: str, rows: Sequence[ChangedRow], wide: bool) -> Iterator[Block]:
    """The largest changes of substance come first. A terminal has no room for the questions."""
    if not rows:
        return
    ranked = sorted(rows, key=lambda row: (row.form_only, -abs(row.new_score - row.old_score)))
    shown = ranked[:_ROWS_SHOWN]
    with_questions = wide and any(row.question for row in shown)
    with_form = any(row.form_only for row in shown)

    def cells(row: ChangedRow) -> NamedCells:
        named: NamedCells = {label(kind): _short(row.id)}
        if with_questions:
            named[label("Question")] = _short(row.question or "")
        named[label("Golds")] = _answers(row.answers)
        named[label("Old")] = _answers(row.old_prediction)
        named[label("New")] = _answers(row.new_prediction)
        if with_form:
            named[label("Form only")] = "yes" if row.form_only else "no"
        return named

    yield table_of(list(map(cells, shown)))
    if len(rows) > _ROWS_SHOWN:
        yield Paragraph(f"And {len(rows) - _ROWS_SHOWN:,} more, which the JSON report lists.")


def _answers(given: str | Sequence[str | None] | None) -> str:
    texts = [given] if given is None or isinstance(given, str) else dict.fromkeys(given)
    listed = ", ".join("(missing)" if text is None else quoted(text) for text in texts)
    return _short(listed or "(no answer)")


def _short(text: str) -> str:
    """Without its middle, since a long output often ends with its answer."""
    half = _LONGEST_TEXT // 2
    return text if len(text) <= _LONGEST_TEXT else f"{text[:half]} ... {text[-half:]}"
