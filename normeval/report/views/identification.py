"""What `identify` found, as data and as blocks."""

from collections.abc import Iterator, Sequence
from typing import Any

from normeval.auditing.identify.search import Search, Spread
from normeval.auditing.identify.space import Candidate
from normeval.base.errors import counted
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.policy.file_format import as_yaml
from normeval.report.blocks import (
    Block,
    Bounds,
    Cell,
    DataTable,
    Figure,
    Paragraph,
    TableColumn,
    Verbatim,
    gain,
    label,
)
from normeval.report.render.cells import (
    cell_text,
)
from normeval.report.views.metric_cells import (
    title,
)

_ROWS_SHOWN = 8
_NAMES_SHOWN = 4
# A chance match this likely, in percent, is called weak evidence.
_WEAK = 5


def search_data(search: Search) -> dict[str, Any]:
    return {
        "reported": {figure.metric: figure.typed for figure in search.figures},
        "matches": list(map(_candidate_data, search.matches)),
        "nearest": list(map(_candidate_data, search.nearest)),
        **search.evidence._asdict(),
    }


def spread_data(spread: Spread) -> dict[str, Any]:
    def departure(own: Candidate) -> dict[str, Any]:
        delta = {name: score - spread.squad.scores[name] for name, score in own.scores.items()}
        return _candidate_data(own) | {"delta": delta}

    return {
        "matches": [],
        "spread": {name: {"low": low, "high": high} for name, low, high in _ranges(spread)},
        "published": list(map(_candidate_data, spread.published)),
        "departures": list(map(departure, spread.departures)),
    }


def _candidate_data(candidate: Candidate) -> dict[str, Any]:
    return {
        "name": candidate.name,
        "shipped": bool(candidate.shipped),
        **candidate.scores,
        "policy": candidate.policy,
    }


def _ranges(spread: Spread) -> Iterator[tuple[str, float, float]]:
    for name in HEADLINE_METRICS:
        if scores := [own.scores[name] for own in spread.published if name in own.scores]:
            yield name, min(scores), max(scores)


def search_blocks(search: Search) -> Iterator[Block]:
    reported = " and ".join(f"{title(own.metric)} {own.typed}" for own in search.figures)
    metrics = list(dict.fromkeys(figure.metric for figure in search.figures))
    if search.matches:
        yield Paragraph(
            f"{reported}: {counted(len(search.matches), 'scorer')} found, simplest first."
        )
    else:
        yield Paragraph(f"No scorer gives {reported}. These come nearest:")
    rows = _rows(search.matches or search.nearest, metrics, decimals=4)
    yield DataTable(
        [label("Scorer"), *(TableColumn(title(name)) for name in metrics)], rows[:_ROWS_SHOWN]
    )
    if len(rows) > _ROWS_SHOWN:
        yield Paragraph(f"--format json has the other {len(rows) - _ROWS_SHOWN:,}.")
    if search.matches and not search.matches[0].shipped:
        yield Verbatim(
            ["# The first, as a policy file:", *as_yaml(search.matches[0].policy).splitlines()]
        )
    yield Paragraph(_chance(search))


def _chance(search: Search) -> str:
    tried, distinct, window, near, chance = search.evidence
    text = (
        f"{tried:,} scorers gave {counted(distinct, 'distinct result')}, {near:,} of them within "
        f"{window:.3g} point{'s' * (window != 1)} of the figure."
    )
    if not search.matches:
        return f"{text} The paper may have scored other rows, golds or predictions."
    text += f" Of the other figures in that range, {chance:.2g}% would have matched too"
    if chance >= _WEAK:
        return f"{text}, so this is weak evidence. Give more digits, or a second metric."
    return f"{text}. A match shows agreement on these rows, not that the code is the same."


def spread_blocks(spread: Spread) -> Iterator[Block]:
    ranges = (
        f"{title(name)} {cell_text(Bounds(low, high))}" for name, low, high in _ranges(spread)
    )
    yield Paragraph(
        f"{counted(len(spread.published), 'published scorer')} fit these rows, and give "
        f"{' and '.join(ranges)}."
    )
    columns = [TableColumn(title(name)) for name in HEADLINE_METRICS]
    by_score = sorted(spread.published, key=lambda own: -own.scores.get("f1", 0))
    yield DataTable([label("Scorer"), *columns], _rows(by_score, HEADLINE_METRICS, decimals=2))
    rows: list[list[Cell]] = [
        [own.name, *(gain(own.scores[n] - spread.squad.scores[n]) for n in HEADLINE_METRICS)]
        for own in spread.departures[:_ROWS_SHOWN]
    ]
    if rows:
        yield DataTable([label("One change to SQuAD's scorer"), *columns], rows)


def _rows(
    candidates: Sequence[Candidate], metrics: Sequence[str], decimals: int
) -> list[list[Cell]]:
    """Shipped policies whose rounded figures are the same share a row."""

    def figure(score: float | None) -> Figure | None:
        return None if score is None else Figure(round(score, decimals), decimals)

    groups: dict[tuple[str, tuple[Cell, ...]], list[str]] = {}
    for own in candidates:
        departure = "" if own.shipped else f"SQuAD's, but {own.name}"
        figures = tuple(figure(own.scores.get(metric)) for metric in metrics)
        groups.setdefault((departure, figures), []).append(own.name)
    return [
        [departure or _listed(names), *figures] for (departure, figures), names in groups.items()
    ]


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more
