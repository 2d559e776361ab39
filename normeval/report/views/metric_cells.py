"""Which metrics the tables show, under which titles, and the cell of each."""

from collections.abc import Sequence
from dataclasses import replace

from normeval.report.blocks import Figure, NamedCells, TableColumn
from normeval.report.render.cells import STORED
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


def marked_title(metric: str, result: Result) -> str:
    """The title, with the mark of a metric that was read from the input."""
    return title(metric) + STORED * (metric in result.stored_metrics)


def shown_metrics(results: Sequence[Result]) -> list[str]:
    """Those chosen, or else the headline ones. Among benchmarks' policies, official ones lead."""
    if chosen := results[0].chosen_metrics:
        return list(chosen)
    official = [result.official_metrics for result in results]
    leading = [name for names in official for name in names or ()] if all(official) else []
    return list(dict.fromkeys([*leading, *headline_metrics(results)]))


def is_unofficial(result: Result, metric: str) -> bool:
    official = result.official_metrics
    is_ours = metric in result.metrics and metric not in result.stored_metrics
    return official is not None and metric not in official and is_ours


def metric_cell(
    result: Result,
    scores: Totals,
    metric: str,
    *,
    is_gain: bool = False,
    standing: Standing | None = None,
) -> Figure | None:
    """One of `scores`, which are the result's own, a part of them, or its gains.

    With a `standing` it is the result's own score, and has its spread and how it compares with
    the other systems there.
    """
    if metric not in result.metrics or metric not in scores.sums:
        return None
    unofficial = any(is_unofficial(part, metric) for part in result.parts)
    figure = Figure(scores.percent(metric), is_gain=is_gain, unofficial=unofficial, result=result)
    if standing is None:
        return figure
    return replace(
        figure,
        best=standing.is_best(result, metric),
        significant=standing.trails_significantly(result, metric),
        sd=result.sd.get(metric),
        interval=result.intervals.get(metric),
    )


def metric_cells(
    result: Result,
    scores: Totals,
    results: Sequence[Result],
    group: str = "",
    *,
    is_gain: bool = False,
    standing: Standing | None = None,
) -> NamedCells:
    """A cell for each metric that a table of all the `results` shows. Stored ones have no gain."""
    cells: NamedCells = {}
    for metric in shown_metrics(results):
        if not (is_gain and metric in result.stored_metrics):
            column = TableColumn(marked_title(metric, result), group)
            cells[column] = metric_cell(result, scores, metric, is_gain=is_gain, standing=standing)
    return cells
