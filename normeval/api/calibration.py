"""Policies' verdicts against people's."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from normeval.api.arguments import Phrases, Policies, load_policies, phrases
from normeval.api.reading import column_name, sources_of
from normeval.auditing.agreement import Agreement, measure_agreement
from normeval.errors import InputError, suggest
from normeval.report.blocks import Block, Bullets
from normeval.report.calibration import calibration_blocks, calibration_data
from normeval.report.files import to_json
from normeval.report.markup import to_html
from normeval.report.terminal import to_terminal
from normeval.scoring.evaluator import Evaluator


@dataclass(frozen=True, repr=False)
class Calibration:
    """The agreement of each system and policy, in the order asked for.

    Index it by policy, or by (system, policy).
    """

    results: tuple[Agreement, ...]
    warnings: tuple[str, ...]

    def __getitem__(self, key: str | tuple[str, str]) -> Agreement:
        found = [r for r in self.results if key in (r.policy, (r.system, r.policy))]
        if len(found) != 1:
            keys = ", ".join(repr((result.system, result.policy)) for result in self.results)
            raise KeyError(f"{key!r} does not pick one result. The results are {keys}.")
        return found[0]

    def __iter__(self) -> Iterator[Agreement]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def to_dict(self) -> dict[str, Any]:
        """The JSON report as plain data."""
        return calibration_data(self.results, self.warnings)

    def render(self, format: str = "table") -> str:
        """The report as table or json."""
        if format == "table":
            return to_terminal(calibration_blocks(self.results))
        if format == "json":
            return to_json(self.to_dict())
        raise InputError(f"There is no format '{format}'. {suggest(format, ['table', 'json'])}")

    def _blocks(self) -> Iterator[Block]:
        yield from calibration_blocks(self.results)
        if self.warnings:
            yield Bullets([f"Warning: {warning}" for warning in self.warnings])

    def __repr__(self) -> str:
        return to_terminal(self._blocks())

    def _repr_html_(self) -> str:
        return to_html(list(self._blocks()))


def calibrate(
    predictions: Any,
    answers: Any = None,
    labels: str | Iterable[Any] | None = None,
    policies: Policies = None,
    *,
    ids: Iterable[Any] | None = None,
    no_answer: Phrases = (),
    progress: Callable[[float], None] | None = None,
) -> Calibration:
    """Compare each policy's `accept` rule with people's verdicts.

    `labels` names a column of what `read` returned, or gives a value for each row of lists:
    true or false, yes or no, 1 or 0. The other arguments are those of `evaluate`.
    """
    column = column_name(labels, "labels")
    if column is None:
        raise InputError("Pass labels=: the name of the verdicts' column, or a value for each row.")
    evaluator = Evaluator(load_policies(policies), no_answer=phrases(no_answer))
    sources = sources_of(predictions, answers, ids, {"labels": labels})
    results, warnings = measure_agreement(evaluator, sources, column, progress)
    return Calibration(tuple(results), tuple(warnings))
