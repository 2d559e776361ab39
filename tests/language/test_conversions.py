from fractions import Fraction

import pytest

from normeval.language.conversions import UNIT_SIZES, converted
from normeval.language.units import Measure, symbol_of
from tests.language.unit_sizes import KINDS, table


def measure(unit):
    symbol, _, per = unit.partition("/")
    return Measure(symbol, per, 0)


def test_the_sizes_are_those_of_pint():
    assert UNIT_SIZES.read_text("utf-8") == table(), "Run tests/language/unit_sizes.py."


def test_every_unit_with_a_size_can_be_read():
    assert all(symbol_of(symbol.rstrip("23")) for symbol in " ".join(KINDS).split())


@pytest.mark.parametrize(
    ("value", "source", "target", "expected"),
    [
        (1, "mi", "km", Fraction("1.609344")),
        (212, "°F", "°C", 100),
        (0, "K", "°F", Fraction("-459.67")),
        (1, "km2", "ha", 100),
        (36, "km/h", "m/s", 10),
        (1, "g/L", "mg/dL", 100),
        (1, "km", "km", None),
        (1, "km", "kg", None),
        (1, "km/h", "m", None),
        (1, "km/month", "m/month", None),
        (1, "°C/h", "K/h", None),
        (1, "J/K", "kJ/K", None),
    ],
)
def test_a_conversion_is_exact_or_none(value, source, target, expected):
    assert converted(Fraction(value), measure(source), measure(target)) == expected
