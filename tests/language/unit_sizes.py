"""Writes normeval/language/unit_sizes.json from Pint, which is too slow to load in every run.

python tests/language/unit_sizes.py
"""

import json
from fractions import Fraction

from pint import UnitRegistry

from normeval.language.conversions import UNIT_SIZES

# Units of one kind, each of which has one size by definition. Months, years, gallons, ounces,
# calories and kilobytes have several.
KINDS = (
    "m nm μm mm cm km inch ft yd mi",
    "m2 mm2 cm2 km2 inch2 ft2 yd2 mi2 ha",
    "L nL μL mL cL dL mm3 cm3 m3 km3 inch3 ft3 yd3",
    "g pg ng μg mg kg tonne lb",
    "s ns μs ms min h day week",
    "mol pmol nmol μmol mmol",
    "Hz kHz MHz GHz THz",
    "W μW mW kW MW GW TW",
    "J kJ MJ GJ Wh kWh MWh GWh TWh",
    "eV keV MeV GeV TeV",
    "V μV mV kV",
    "N kN",
    "Pa hPa kPa MPa GPa",
    "Sv μSv mSv",
    "Da kDa",
    "K °C °F",
)
TEMPERATURES = {"K": "kelvin", "°C": "degC", "°F": "degF"}


def in_pint(symbol):
    return (
        f"{symbol[:-1]}**{symbol[-1]}" if symbol[-1].isdigit() else TEMPERATURES.get(symbol, symbol)
    )


def table():
    """For each unit: the first of its kind, its size in that unit, and where its zero lies."""
    convert = UnitRegistry(non_int_type=Fraction).convert
    lines = []
    for symbols in map(str.split, KINDS):
        for symbol in symbols:
            zero, one = (convert(Fraction(n), in_pint(symbol), in_pint(symbols[0])) for n in (0, 1))
            entry = json.dumps([symbols[0], str(Fraction(one - zero)), str(Fraction(zero))])
            lines.append(f'  "{symbol}": {entry}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    UNIT_SIZES.write_text(table(), "utf-8")
