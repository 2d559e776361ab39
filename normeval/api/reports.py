"""What `evaluate` returns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from normeval.errors import InputError, suggest
from normeval.report.blocks import Block, Bullets
from normeval.report.files import to_json
from normeval.report.markup import to_html, to_latex, to_markdown
from normeval.report.score_data import report_csv, report_data, squad_data
from normeval.report.score_tables import score_blocks
from normeval.report.terminal import to_terminal
from normeval.scoring.cautions import result_warnings
from normeval.scoring.comparisons import paired_tests
from normeval.scoring.gates import shortfalls
from normeval.scoring.results import Result


class Report:
    """A `Result` for each system and policy, in the order asked for.

    Index it by policy, or by (system, policy). Reports of shards add with `+` or `sum`.
    """

    def __init__(
        self, results: Sequence[Result], warnings: Sequence[str], by: str | None = None
    ) -> None:
        self.results = tuple(results)
        self.warnings = tuple(warnings)
        self._by = by
        self._tests = tuple(paired_tests(results)) if results[0].intervals else ()

    def __getitem__(self, key: str | tuple[str, str]) -> Result:
        found = [r for r in self.results if key in (r.policy, (r.system, r.policy))]
        if len(found) != 1:
            keys = ", ".join(repr((result.system, result.policy)) for result in self.results)
            raise KeyError(f"{key!r} does not pick one result. The results are {keys}.")
        return found[0]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __add__(self, other: "Report") -> "Report":
        """Shards of one system may have any names; with several systems, the names must agree."""
        if not isinstance(other, Report):
            return NotImplemented
        if self._shape() != other._shape():
            raise InputError(
                "Reports add only if their systems, policies and `by` column agree, in order. "
                f"These have {self._shape()} and {other._shape()}."
            )
        results = list(map(Result.__add__, self.results, other.results))
        # Warnings that follow from the counts are made anew; those about the files stay.
        counted = {*result_warnings(self.results), *result_warnings(other.results)}
        kept = [text for text in self.warnings + other.warnings if text not in counted]
        return Report(results, [*kept, *result_warnings(results)], self._by)

    def __radd__(self, other: int) -> "Report":
        return self if other == 0 else NotImplemented

    def _shape(self) -> tuple[list[str], list[str], str | None]:
        systems = list(dict.fromkeys(result.system for result in self.results))
        policies = list(dict.fromkeys(result.policy for result in self.results))
        return systems if len(systems) > 1 else [], policies, self._by

    def shortfalls(self, minimums: Mapping[str, float]) -> list[str]:
        """A sentence for each result under a minimum, such as {"f1": 80}. Empty if all pass."""
        return shortfalls(self.results, minimums)

    def to_dict(self) -> dict[str, Any]:
        """The JSON report as plain data."""
        return report_data(self.results, self.warnings, self._tests, self._by)

    def render(self, format: str = "table") -> str:
        """The report as table, json, csv, markdown, latex or squad."""
        renderers = {
            "table": lambda: to_terminal(self._blocks()),
            "json": lambda: to_json(self.to_dict()),
            "csv": lambda: report_csv(self.to_dict()),
            "markdown": lambda: to_markdown(self._blocks()),
            "latex": lambda: to_latex(self._blocks()),
            "squad": lambda: to_json(squad_data(self.results)),
        }
        if format not in renderers:
            raise InputError(f"There is no format '{format}'. {suggest(format, renderers)}")
        return renderers[format]()

    def _blocks(self, with_warnings: bool = False) -> list[Block]:
        blocks = list(score_blocks(self.results, self._tests, self._by))
        if with_warnings and self.warnings:
            blocks.append(Bullets([f"Warning: {warning}" for warning in self.warnings]))
        return blocks

    def __repr__(self) -> str:
        return to_terminal(self._blocks(with_warnings=True))

    def _repr_html_(self) -> str:
        return to_html(self._blocks(with_warnings=True))
