"""Exact conversions between units. The factors are Pint's, and no value passes through a float."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from normeval.language.units import Measure
from normeval.language.words import word_set

if TYPE_CHECKING:
    from pint import UnitRegistry

# Units of one kind, each of which has one size by definition. Months, years, gallons, ounces,
# calories and kilobytes have several.
KINDS = (
    "nm μm mm cm m km inch ft yd mi",
    "mm2 cm2 m2 km2 inch2 ft2 yd2 mi2 ha",
    "nL μL mL cL dL L mm3 cm3 m3 km3 inch3 ft3 yd3",
    "pg ng μg mg g kg tonne lb",
    "ns μs ms s min h day week",
    "pmol nmol μmol mmol mol",
    "Hz kHz MHz GHz THz",
    "μW mW W kW MW GW TW",
    "J kJ MJ GJ Wh kWh MWh GWh TWh",
    "eV keV MeV GeV TeV",
    "μV mV V kV",
    "N kN",
    "Pa hPa kPa MPa GPa",
    "μSv mSv Sv",
    "Da kDa",
    "K °C °F",
)
_KIND = {symbol: kind for kind in KINDS for symbol in kind.split()}
_TEMPERATURES = {"K": "kelvin", "°C": "degC", "°F": "degF"}
# Any two other units of one kind differ by a power of ten.
_NOT_DECIMAL = word_set(
    "inch ft yd mi inch2 ft2 yd2 mi2 inch3 ft3 yd3 lb min h day week Wh kWh MWh GWh TWh °C °F"
)


def converts_to(value: Fraction, source: Measure, expected: Fraction, target: Measure) -> bool:
    """Whether `converted` gives `expected`. Between metric units, the digits often tell."""
    is_decimal = _NOT_DECIMAL.isdisjoint([*source[:2], *target[:2]])
    if is_decimal and expected and not _is_power_of_ten(value / expected):
        return False
    return converted(value, source, target) == expected


def _is_power_of_ten(ratio: Fraction) -> bool:
    return all(str(term).rstrip("0") == "1" for term in ratio.as_integer_ratio())


def converted(value: Fraction, source: Measure, target: Measure) -> Fraction | None:
    """`value` in the target's unit, or None unless that is another unit of the same kind."""
    pairs = [(source.symbol, target.symbol)]
    if source.per or target.per:
        pairs.append((source.per, target.per))
    are_alike = all(own in _KIND and _KIND[own] == _KIND.get(other) for own, other in pairs)
    is_rate_of_heat = source.per and not _TEMPERATURES.keys().isdisjoint(source[:2])
    if not are_alike or is_rate_of_heat or source[:2] == target[:2]:
        return None
    factor, offset = _conversion(_in_pint(source), _in_pint(target))
    return value * factor + offset


@cache
def _conversion(source: str, target: str) -> tuple[Fraction, Fraction]:
    """The factor, and the offset that temperatures have."""
    zero, one = (Fraction(_registry().convert(Fraction(n), source, target)) for n in (0, 1))
    return one - zero, zero


def _in_pint(measure: Measure) -> str:
    names = [_TEMPERATURES.get(symbol, symbol) for symbol in measure[:2] if symbol]
    return "/".join(f"{name[:-1]}**{name[-1]}" if name[-1].isdigit() else name for name in names)


@cache
def _registry() -> "UnitRegistry[Fraction]":
    from pint import UnitRegistry  # It takes about a second, so only a conversion loads it.

    return UnitRegistry(non_int_type=Fraction)
