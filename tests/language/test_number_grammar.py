from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normeval.language.amounts import find_numbers
from normeval.language.numbers import notation_of


@pytest.mark.parametrize(
    ("text", "locale", "expected"),
    [
        ("It cost -$1,234.50.", "en", [("-$1,234.50", "-1234.5", "USD")]),
        ("$(5) million", "en", [("$(5) million", "-5e6", "USD")]),
        ("CHF 500, ₩500", "en", [("CHF 500", "500", "CHF"), ("₩500", "500", "KRW")]),
        ("$5 CAD", "en", [("$5 CAD", "5", "CAD")]),
        ("$5M or 5m", "en", [("$5M", "5e6", "USD"), ("5", "5", "")]),
        ("25 bps", "en", [("25 bps", "0.25", "%")]),
        ("12\u202f500", "en", [("12\u202f500", "12500", "")]),
        ("12 500", "en", [("12", "12", ""), ("500", "500", "")]),
        ("12 000", "en", [("12 000", "12000", "")]),
        ("4,6,14", "en", [("4", "4", ""), ("6", "6", ""), ("14", "14", "")]),
        ("12,34,567", "en", [("12,34,567", "1234567", "")]),
        ("v1.2.30", "en", []),
        ("0.5 and .25", "en", [("0.5", "1/2", ""), (".25", "1/4", "")]),
        ("3-1", "en", [("3", "3", ""), ("1", "1", "")]),
        ("1914--1918", "en", [("1914", "1914", ""), ("1918", "1918", "")]),
        ("1939 -1945", "en", [("1939", "1939", ""), ("1945", "1945", "")]),
        ("UTC-5", "en", [("-5", "-5", "")]),
        ("1 3/4", "en", [("1 3/4", "7/4", "")]),
        ("-2½", "en", [("-2½", "-5/2", "")]),
        (r"3\frac{1}{4}", "en", [(r"3\frac{1}{4}", "13/4", "")]),
        ("0.1666...", "en", [("0.1666...", "1/6", "")]),
        ("-1.2727…%", "en", [("-1.2727…%", "-14/11", "%")]),
        ("$4.99... 3.141...", "en", [("$4.99", "4.99", "USD"), ("3.141", "3.141", "")]),
        ("2019/20", "en", [("2019", "2019", ""), ("20", "20", "")]),
        ("1.5e3", "en", [("1.5e3", "1500", "")]),
        ("1 234,5 €", "fr", [("1 234,5 €", "1234.5", "EUR")]),
        ("1.234,5 Millionen", "de", [("1.234,5 Millionen", "1234.5e6", "")]),
        ("0,125", "de", [("0,125", "1/8", "")]),
        ("1’234.5", "de_CH", [("1’234.5", "1234.5", "")]),
    ],
)
def test_numbers_are_read_with_their_places(text, locale, expected):
    numbers = find_numbers(text, notation_of(locale))
    found = [(text[each.start : each.end], each.value, each.unit) for each in numbers]
    assert found == [(written, Fraction(value), unit) for written, value, unit in expected]


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789.,/ -$€%()e½²٣", max_size=12), st.sampled_from(["en", "fr", "de"]))
def test_digits_are_read_at_most_once_and_in_order(text, locale):
    edges = [edge for number in find_numbers(text, notation_of(locale)) for edge in number.digits]
    assert edges == sorted(edges)
