"""Exact conversions between units. The factors are Pint's, and no value passes through a float."""

import json
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from normeval.language.units import Measure

# Written by tests/language/unit_sizes.py. A change to it raises the revision of `conversions`.
UNIT_SIZES = Path(__file__).with_name("unit_sizes.json")


class _Size(NamedTuple):
    """`n` of a unit are `n * factor + zero` of its `base`. Only temperatures have a `zero`."""

    base: str
    factor: Fraction
    zero: Fraction


@cache
def _sizes() -> dict[str, _Size]:
    return {
        symbol: _Size(base, Fraction(factor), Fraction(zero))
        for symbol, (base, factor, zero) in json.loads(UNIT_SIZES.read_bytes()).items()
    }


def converted(value: Fraction, source: Measure, target: Measure) -> Fraction | None:
    """`value` in the target's unit, or None unless that is another unit of the same kind."""
    own, other = _size(source), _size(target)
    if not (own and other) or own.base != other.base or source[:2] == target[:2]:
        return None
    return (value * own.factor + own.zero - other.zero) / other.factor


def _size(measure: Measure) -> _Size | None:
    unit, per = _sizes().get(measure.symbol), _sizes().get(measure.per)
    if not measure.per:
        return unit
    # In a rate, a temperature may be a level or a difference.
    if not (unit and per) or "K" in (unit.base, per.base):
        return None
    return _Size(f"{unit.base}/{per.base}", unit.factor / per.factor, unit.zero)
