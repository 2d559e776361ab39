"""Which metrics the tables show, under which titles, and the cell of each."""

from collections.abc import Sequence

from normeval.report.blocks import (
    Figure,
    NamedCells,
    TableColumn,
)
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import Standing, headline_metrics
from normeval.scoring.totals import Totals

_TITLES = {
    "exact_match": "EM",
    "f1": "F1",
    "precision": "Precision",
    "recall": "Recall",
    "contains": "Contains",
    "accepted": "Accepted",
}


def title(metric: str) -> str:
    return _TITLES.get(metric, metric)


def shown_metrics(results: Sequence[Result]) -> list[str]:
    """The headline metrics. If all the policies are benchmarks', their official ones lead."""
    official = [result.official_metrics for result in results]
    leading = [name for names in official for name in names or ()] if all(official) else []
    return list(dict.fromkeys([*leading, *headline_metrics(results)]))


def is_unofficial(result: Result, metric: str) -> bool:
    official = result.official_metrics
    return official is not None and metric not in official and metric in result.metrics


def metric_cell(
    result: Result,
    scores: Totals,
    metric: str,
    *,
    is_gain: bool = False,
    standing: Standing | None = None,
) -> Figure | None:
    """One of `scores`, which are the result's own, a part of them, or its gains.

    With a `standing`, the cell says how the result compares with the other systems there.
    """
    if metric not in result.metrics or metric not in scores.sums:
        return None
    return Figure(
        scores.percent(metric),
        is_gain=is_gain,
        unofficial=any(is_unofficial(part, metric) for part in result.parts),
        best=standing is not None and standing.is_best(result, metric),
        significant=standing is not None and standing.trails_significantly(result, metric),
        result=result,
    )


def metric_cells(
    result: Result,
    scores: Totals,
    results: Sequence[Result],
    group: str = "",
    *,
    is_gain: bool = False,
) -> NamedCells:
    """A cell for each metric that a table of all the `results` shows."""
    cells: NamedCells = {}
    for metric in shown_metrics(results):
        is_marked = any(is_unofficial(other, metric) for other in results)
        column = TableColumn(title(metric), group, room_for="unofficial" if is_marked else None)
        cells[column] = metric_cell(result, scores, metric, is_gain=is_gain)
    return cells
