"""The geometry of the waterfalls. All on a page share one axis, which starts at zero."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from normeval.report.blocks import (
    printable,
)
from normeval.report.render.cells import (
    gain_text,
    score_text,
)

# In the picture's own units. A label is set in a monospaced font, so its width is known.
_CHARACTER = 7.3
_FIGURE = 64
_TRACK = 220
_MARGIN = 14
_LONGEST_LABEL = 36
_MOST_TICKS = 6


class Line(NamedTuple):
    """A total stands on zero. A share starts where the line above it ended."""

    label: str
    points: float
    is_total: bool = False
    # The address of the rows behind it.
    link: str = ""


class Bar(NamedTuple):
    line: Line
    label: str
    figure: str
    kind: str
    start: float
    end: float


@dataclass(frozen=True)
class Axis:
    low: int
    high: int
    tick: int
    # Where the track begins, after the labels and the figures.
    left: float

    @property
    def width(self) -> float:
        return self.left + _TRACK + _MARGIN

    @property
    def ticks(self) -> range:
        return range(self.low, self.high + 1, self.tick)

    def at(self, points: float) -> float:
        return round(self.left + _TRACK * (points - self.low) / (self.high - self.low), 2)

    def bars(self, lines: Sequence[Line]) -> list[Bar]:
        return [
            Bar(
                line,
                _label(line),
                score_text(end) if line.is_total else gain_text(line.points),
                _kind(line),
                self.at(0 if line.is_total else end - line.points),
                self.at(end),
            )
            for line, end in zip(lines, _levels(lines), strict=True)
        ]


def shared_axis(waterfalls: Sequence[Sequence[Line]]) -> Axis:
    # Rounding keeps a sum that is a hair over 100 from stretching the axis.
    levels = [0, *(round(level, 6) for lines in waterfalls for level in _levels(lines))]
    least, most = min(levels), max(*levels, 1)
    round_numbers = (digit * 10**power for power in range(309) for digit in (1, 2, 5))
    tick = next(size for size in round_numbers if most - least <= _MOST_TICKS * size)
    longest = max(len(_label(line)) for lines in waterfalls for line in lines)
    left = round(_CHARACTER * longest + _FIGURE)
    return Axis(floor(least / tick) * tick, ceil(most / tick) * tick, tick, left)


def _levels(lines: Iterable[Line]) -> list[float]:
    def after(level: float, line: Line) -> float:
        return line.points if line.is_total else level + line.points

    return list(accumulate(lines, after, initial=0.0))[1:]


def _kind(line: Line) -> str:
    if line.is_total:
        return "total"
    return "gain" if line.points > 0 else "loss"


def _label(line: Line) -> str:
    text = printable(line.label)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
