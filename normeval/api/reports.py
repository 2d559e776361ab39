"""What `evaluate` returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from normeval.api.outcomes import Outcome
from normeval.base.errors import InputError
from normeval.base.output_files import to_json
from normeval.report.blocks import Block
from normeval.report.score_tables import score_blocks
from normeval.scoring.cautions import result_warnings
from normeval.scoring.gates import shortfalls
from normeval.scoring.results import Result
from normeval.scoring.standings import standings_of


class Report(Outcome[Result]):
    """A `Result` for each system and policy, in the order asked for.

    Index it by policy, or by (system, policy). Reports of shards add with `+` or `sum`.
    """

    def __init__(
        self, results: Sequence[Result], warnings: Sequence[str], by: str | None = None
    ) -> None:
        super().__init__(results, warnings)
        self._by = by
        self._standings = standings_of(results)
        self._tests = self._standings[None].tests

    @property
    def averages(self) -> tuple[Result, ...]:
        """With several data sets: the mean over them, for each system that has all and policy."""
        return tuple(self._standings[None].results) if self.results[0].dataset else ()

    def __add__(self, other: "Report") -> "Report":
        """Shards of one system may have any names; with several systems, the names must agree."""
        if not isinstance(other, Report):
            return NotImplemented
        if self._shape() != other._shape():
            raise InputError(
                "Reports add only if their systems, data sets, policies and `by` column agree, "
                f"in order. These have {self._shape()} and {other._shape()}."
            )
        results = list(map(Result.__add__, self.results, other.results))
        # Warnings that follow from the counts are made anew; those about the files stay.
        counted = {*result_warnings(self.results), *result_warnings(other.results)}
        kept = [text for text in self.warnings + other.warnings if text not in counted]
        return Report(results, [*kept, *result_warnings(results)], self._by)

    def __radd__(self, other: int) -> "Report":
        return self if other == 0 else NotImplemented

    def _shape(self) -> tuple[list[str], str | None]:
        several = len({result.system for result in self.results}) > 1
        labels = (r.label if several else r.label.removeprefix(r.system) for r in self.results)
        return [label.strip() for label in labels], self._by

    def shortfalls(self, minimums: Mapping[str, float]) -> list[str]:
        """A sentence for each result under a minimum, such as {"f1": 80}. Empty if all pass."""
        return shortfalls(self.results, minimums)

    def to_dict(self) -> dict[str, Any]:
        from normeval.report.score_data import report_data

        return report_data(self.results, self.warnings, self._standings, self._by)

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        from normeval.report.markup import to_latex, to_markdown
        from normeval.report.score_data import report_csv, squad_data

        return {
            "csv": lambda: report_csv(self.to_dict()),
            "markdown": lambda: to_markdown(self._blocks(wide=True)),
            "latex": lambda: to_latex(self._blocks(wide=True)),
            "squad": lambda: to_json(squad_data(self.results)),
        }

    def _blocks(self, wide: bool) -> Iterable[Block]:
        if self.results[0].dataset:
            from normeval.report.dataset_tables import study_blocks

            return study_blocks(self.results, self._standings, self._by)
        return score_blocks(self.results, self._tests, self._by)
