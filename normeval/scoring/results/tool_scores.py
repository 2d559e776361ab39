"""Our row scores against those that a tool left in its log, which prove a policy official."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import NamedTuple

from normeval.base.errors import InputError, Notice, counted, excerpt
from normeval.metrics.standard import HEADLINE_METRICS
from normeval.scoring.batch import Batch, Source
from normeval.scoring.results.result import Result
from normeval.scoring.scored import ScoredBatch

# A file whose scores all read 1.0, 0.5 or 0 has not rounded them to one place. And past five
# places, 32-bit floats and the order of a sum would count as a disagreement.
_FEWEST_PLACES, _MOST_PLACES = 2, 5
_ROWS_SHOWN = 3
# Our total may be this many points from the mean of a tool's own row scores, unremarked.
_CLOSE_ENOUGH = 10


class Mismatch(NamedTuple):
    id: str
    prediction: str | None
    golds: Sequence[str]
    metric: str
    theirs: str
    ours: float


@dataclass
class ToolScores:
    """What the batches of one source have shown so far."""

    # By metric: the sum of the tool's scores, and how many rows have one.
    sums: dict[str, list[float]] = field(default_factory=dict)
    rows: Counter[str] = field(default_factory=Counter)
    checked_rows: int = 0
    # By metric: the most decimal places that a stored score has.
    places: Counter[str] = field(default_factory=Counter)
    # By metric and by the first place at which they differ: the scores that do, and the first few.
    differing: Counter[tuple[str, int]] = field(default_factory=Counter)
    examples: dict[tuple[str, int], list[Mismatch]] = field(default_factory=dict)

    @classmethod
    def of(cls, batch: Batch, official: ScoredBatch | None) -> "ToolScores":
        found = cls()
        for metric, column in batch.tool_scores.items():
            scores = [float(text) for text in column if text is not None]
            found.sums[metric], found.rows[metric] = [fsum(scores)], len(scores)
        if official:
            found.compare(official)
        return found

    def compare(self, scored: ScoredBatch) -> None:
        batch, checked = scored.batch, set()
        for metric in (name for name in batch.tool_scores if name in scored.columns):
            pairs = zip(batch.tool_scores[metric], scored.column(metric), strict=True)
            for row, (theirs, ours) in enumerate(pairs):
                if theirs is None or batch.predictions[row] is None:
                    continue
                checked.add(row)
                self.places[metric] = max(self.places[metric], len(theirs.partition(".")[2]))
                if place := _first_differing_place(float(theirs), ours):
                    given = str(batch.ids[row]), batch.predictions[row], batch.answers[row]
                    self.differing[metric, place] += 1
                    self._keep((metric, place), [Mismatch(*given, metric, theirs, ours)])
        self.checked_rows += len(checked)

    def add(self, later: "ToolScores") -> None:
        for metric, sums in later.sums.items():
            self.sums.setdefault(metric, []).extend(sums)
        self.rows += later.rows
        self.checked_rows += later.checked_rows
        self.places |= later.places
        self.differing += later.differing
        for kind, examples in later.examples.items():
            self._keep(kind, examples)

    def _keep(self, kind: tuple[str, int], examples: list[Mismatch]) -> None:
        kept = self.examples.setdefault(kind, [])
        kept += examples[: _ROWS_SHOWN - len(kept)]

    def prove(self, source: Source, policy: str) -> None:
        """Stop unless `policy` may be called the official one of this source."""
        cure = "Find the scorer with `normeval identify`, or name a policy with -p."
        kinds = [
            (metric, place)
            for metric, place in sorted(self.differing, key=lambda kind: kind[1])
            if place <= max(self.places[metric], _FEWEST_PLACES)
        ]
        if kinds:
            shown = [own for kind in kinds for own in self.examples[kind]][:_ROWS_SHOWN]
            rows = "; ".join(
                f"row {excerpt(own.id)}, {excerpt(own.prediction)} for {excerpt(own.golds)}, has "
                f"{own.metric} {float(own.theirs):.6g} but gets {own.ours:.6g}"
                for own in shown
            )
            count = counted(sum(self.differing[kind] for kind in kinds), "score")
            raise InputError(
                f"{source.name}: {policy} does not give the file's own row scores, so it is not "
                f"this file's official scorer. They differ in {count} of "
                f"{counted(self.checked_rows, 'row')}: {rows}. {cure}"
            )
        if source.needs_proof and not self.checked_rows:
            raise InputError(
                f"{source.name}: the file has no row scores to show that {policy} is its official "
                f"scorer. {cure}"
            )

    def warnings(self, system: str, results: Sequence[Result]) -> Iterator[Notice]:
        """Where no result is near the mean of the tool's scores."""
        for metric in (name for name, rows in self.rows.items() if rows):
            theirs = 100 * fsum(self.sums[metric]) / self.rows[metric]
            ours = _rivals_of(metric, results)
            nearest = min(ours, key=lambda name: abs(ours[name] - theirs), default=None)
            if nearest and round(abs(ours[nearest] - theirs), 9) > _CLOSE_ENOUGH:
                yield Notice(
                    "tool-scores",
                    f"{system}: the file's own row scores average {theirs:.1f}, but {nearest} is "
                    f"{ours[nearest]:.1f}. Check the fields that were read, and whether the "
                    "policy is the tool's.",
                )


def _first_differing_place(theirs: float, ours: float) -> int | None:
    """The fewest decimal places to which `theirs` is no rounding of `ours`."""
    for place in range(_FEWEST_PLACES, _MOST_PLACES + 1):
        if abs(theirs - ours) > 0.5 * 10**-place + 1e-9:
            return place
    return None


def _rivals_of(metric: str, results: Sequence[Result]) -> Mapping[str, float]:
    """Our totals that the tool's may stand for. Its EM may well be a benchmark's own metric."""
    return {
        f"{name} under {result.policy}": result.percent(name)
        for result in results
        for name in (metric, *(result.official_metrics or ()))
        if result.has(name) and (name == metric or name not in HEADLINE_METRICS)
    }
