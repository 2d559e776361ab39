"""A figure as a paper prints it, and how much a match with it proves."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt

_FIGURE = re.compile(r"(\d*)(?:[.,](\d*))?\s*(%?)")
# A score on the very edge may have been rounded either way, or added up in another order.
_SLACK = 1e-9
# Results count as near within a point, or within this many of the figure's last digit.
_NEAR_STEPS = 2


class FigureValue(NamedTuple):
    """In points: a value, and the worth of its last digit."""

    value: float
    step: float

    def distance(self, score: float) -> float:
        return abs(score - self.value)


@dataclass(frozen=True)
class ReportedFigure:
    """Up to 1, it may be a fraction as well as a percentage."""

    metric: str
    typed: str
    readings: tuple[FigureValue, ...]

    @classmethod
    def of(cls, metric: str, given: object) -> "ReportedFigure":
        typed = str(given).strip()
        parts = _FIGURE.fullmatch(typed)
        whole, decimals, percent_sign = parts.groups("") if parts else ("", "", "")
        if whole or decimals:
            value, step = float(f"{whole}.{decimals or 0}"), 10.0 ** -len(decimals)
            may_be_fraction = value <= 1 and decimals and not percent_sign
            scales = (100, 1) if may_be_fraction else (1,)
            if value <= 100:
                return cls(metric, typed, tuple(FigureValue(value * n, step * n) for n in scales))
        raise InputError(
            f"The reported {metric} is a percentage or a fraction, as the paper prints it, such "
            f"as 51.45 or 0.5145, not {excerpt(typed)}."
        )

    def matches(self, score: float) -> bool:
        return any(own.distance(score) <= own.step / 2 + _SLACK for own in self.readings)

    def reading_nearest(self, score: float) -> FigureValue:
        return min(self.readings, key=lambda own: own.distance(score))


def distance(figures: Sequence[ReportedFigure], scores: Mapping[str, float]) -> float:
    """The largest miss, in points."""
    return max(f.reading_nearest(scores[f.metric]).distance(scores[f.metric]) for f in figures)


class Evidence(NamedTuple):
    """`chance`: the percentage of other figures within `window` points that a scorer gives."""

    tried: int
    distinct: int
    window: float
    near: int
    chance: float


def evidence_of(
    figures: Sequence[ReportedFigure], tried: Iterable[Mapping[str, float]], rows: int
) -> Evidence:
    everything = list(tried)
    best = min(everything, key=lambda scores: distance(figures, scores))
    readings = [figure.reading_nearest(best[figure.metric]) for figure in figures]
    # Exact match moves by whole rows, so digits finer than a row tell nothing apart.
    steps = [
        max(reading.step, 100 / rows if figure.metric == "exact_match" else 0)
        for figure, reading in zip(figures, readings, strict=True)
    ]
    window = max(1, _NEAR_STEPS * max(steps))
    results = {tuple(round(own[f.metric], 9) for f in figures) for own in everything}
    offsets = [[s - own.value for s, own in zip(r, readings, strict=True)] for r in results]
    near = [offset for offset in offsets if max(map(abs, offset)) <= window]
    return Evidence(len(everything), len(results), window, len(near), _chance(near, steps, window))


def _chance(offsets: Sequence[Sequence[float]], steps: Sequence[float], window: float) -> float:
    """Of the other figures in the window, the percentage that one of the `offsets` prints as."""
    printed = {
        tuple(round(offset / step) for offset, step in zip(own, steps, strict=True))
        for own in offsets
    }
    others = prod(2 * round(window / step) + 1 for step in steps) - 1
    return 100 * sum(map(any, printed)) / others
