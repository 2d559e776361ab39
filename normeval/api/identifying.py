"""Which scorer a paper used."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from normeval.api.outcomes import Printable
from normeval.api.reading import sources_of
from normeval.api.runs import Progress, part_of_progress
from normeval.auditing.identify.figures import Figure
from normeval.auditing.identify.search import Search, Spread, Trials
from normeval.auditing.identify.space import Candidate, selecting_columns, shipped_scorers
from normeval.base.errors import InputError
from normeval.report.blocks import Block
from normeval.report.identification import search_blocks, search_data, spread_blocks, spread_data
from normeval.report.score_data import SCHEMA
from normeval.scoring.gates import metric_named

# Papers also call exact match, or whatever stands in for it, the accuracy.
_PAPERS_NAMES = {"acc": "exact_match", "accuracy": "exact_match"}


class Identification(Printable):
    """`matches` and `nearest` have a `name`, `scores`, and a `policy` that `load_policy` takes."""

    def __init__(
        self, system: str, total: int, found: Search | Spread, warnings: Iterable[str]
    ) -> None:
        self.warnings = tuple(warnings)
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
    predictions: Any,
    answers: Any = None,
    reported: Mapping[str, str | float] | None = None,
    *,
    ids: Iterable[Any] | None = None,
    jobs: int | None = 1,
    progress: Progress = None,
) -> Identification:
    """Find the scorers that give all the `reported` figures, such as {"f1": "51.40"}.

    Pass a figure as text to keep its last zeros. Without any, it gives the spread over the
    published scorers. The other arguments are those of `evaluate`.
    """
    figures = [Figure.of(_metric(name), given) for name, given in (reported or {}).items()]
    source, *others = sources_of(predictions, answers, ids)
    if others:
        raise InputError("A reported figure is one system's. Give one prediction file.")
    columns: dict[str, str] = {}
    for name in selecting_columns() if figures else ():
        with suppress(InputError):  # The rows have no such column.
            [source] = sources_of(predictions, answers, ids, columns | {name: name})
            columns[name] = name
    trials = Trials(source, jobs, part_of_progress(progress, 0, 1))
    found = trials.search(figures, columns) if figures else trials.spread()
    return Identification(source.name, trials.rows, found, [*source.warnings, *trials.warnings])


def _metric(name: str) -> str:
    return _PAPERS_NAMES.get(name.strip().lower()) or metric_named(name, shipped_scorers(()))
