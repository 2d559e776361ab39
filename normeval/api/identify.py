"""Which scorer a paper used."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from normeval.api.outcomes import Printable
from normeval.api.read import Given, sources_of
from normeval.auditing.identify.figures import ReportedFigure
from normeval.auditing.identify.search import PolicyIdentifier, Search, Spread
from normeval.auditing.identify.space import Candidate, selecting_columns, shipped_scorers
from normeval.base.errors import InputError, Notice
from normeval.report.blocks import Block
from normeval.report.views.identification import (
    search_blocks,
    search_data,
    spread_blocks,
    spread_data,
)
from normeval.report.views.score_data import SCHEMA
from normeval.scoring.results.gates import metric_named
from normeval.scoring.run import Progress, Run, Task

# Papers also call exact match, or whatever stands in for it, the accuracy.
_PAPERS_NAMES = {"acc": "exact_match", "accuracy": "exact_match"}


class Identification(Printable):
    """`matches` and `nearest` have a `name`, `scores`, and a `policy` that `load_policy` takes."""

    def __init__(
        self, system: str, total: int, found: Search | Spread, warnings: Iterable[str]
    ) -> None:
        self.warnings = tuple(map(Notice.of, warnings))
        self._about = {"schema": SCHEMA, "system": system, "total": total}
        self._found = found
        self.matches: tuple[Candidate, ...] = tuple(getattr(found, "matches", ()))
        self.nearest: tuple[Candidate, ...] = tuple(getattr(found, "nearest", ()))

    def to_dict(self) -> dict[str, Any]:
        found = self._found
        data = search_data(found) if isinstance(found, Search) else spread_data(found)
        return {**self._about, "warnings": list(self.warnings), **data}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        found = self._found
        return search_blocks(found) if isinstance(found, Search) else spread_blocks(found)


def identify(
    predictions: object,
    answers: object = None,
    reported: Mapping[str, str | float] | None = None,
    *,
    ids: Iterable[object] | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Identification:
    """Find the scorers that give all the `reported` figures, such as {"f1": "51.40"}.

    Pass a figure as text to keep its last zeros. Without any, it gives the spread over the
    published scorers. The other arguments are those of `evaluate`.
    """
    figures = [ReportedFigure.of(_metric(name), given) for name, given in (reported or {}).items()]
    given = Given(predictions, answers, ids)
    source, *others = sources_of(given)
    if others:
        raise InputError("A reported figure is one system's. Give one prediction file.")
    columns: dict[str, str] = {}
    for name in selecting_columns() if figures else ():
        with suppress(InputError):  # The rows have no such column.
            [source] = sources_of(given, columns | {name: name})
            columns[name] = name
    run = Run([Task(source, ())], jobs=jobs, progress=progress)
    identifier = PolicyIdentifier(run)
    found = identifier.search(figures, columns) if figures else identifier.spread()
    return Identification(
        source.name, identifier.rows, found, [*source.warnings, *identifier.warnings]
    )


def _metric(name: str) -> str:
    return _PAPERS_NAMES.get(name.strip().lower()) or metric_named(name, shipped_scorers(()))
