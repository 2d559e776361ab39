"""Units of measure and their spellings. A change to the table raises the revision of `units`."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict, cast

from normeval.base.compiling import compiled
from normeval.base.limits import MAX_POLICY_BYTES
from normeval.base.yaml_files import read_yaml
from normeval.language.numbers import SPACES
from normeval.language.words import any_of


class _Entry(TypedDict, total=False):
    names: list[str]
    symbols: list[str]
    prefixes: str


class _UnitFile(TypedDict):
    prefixes: dict[str, str]
    metric: dict[str, _Entry]
    other: dict[str, _Entry]
    lengths: list[str]
    clinical: dict[str, list[str]]


class UnitTable(NamedTuple):
    """From each spelling to the unit's usual symbol."""

    by_symbol: dict[str, str]
    # Names are in lower case.
    by_name: dict[str, str]
    # The units that can be squared or cubed.
    lengths: list[str]
    # From a symbol to spellings that mean it only in clinical text.
    clinical: dict[str, list[str]]


@cache
def unit_table() -> UnitTable:
    file = cast(_UnitFile, read_yaml(Path(__file__).with_suffix(".yaml"), MAX_POLICY_BYTES).data)
    symbols: dict[str, str] = {}
    names: dict[str, str] = {}
    for unit, its_symbols, its_names in _spellings(file):
        for symbol in (unit, *its_symbols):
            symbols |= {symbol.replace("μ", micro): unit for micro in "μµu"}
        names |= {name + plural: unit for name in its_names for plural in ("", "s")}
    # These have commoner meanings than the units that they spell.
    del symbols["us"]
    for word in ("molars", "equivalent", "equivalents"):
        del names[word]
    return UnitTable(symbols, names, file["lengths"], file["clinical"])


def _spellings(file: _UnitFile) -> Iterator[tuple[str, list[str], list[str]]]:
    for unit, entry in [*file["metric"].items(), *file["other"].items()]:
        symbols, names = entry.get("symbols", []), entry.get("names", [])
        yield unit, symbols, names
        for prefix in entry.get("prefixes", ""):
            long_names = [file["prefixes"][prefix] + name for name in names]
            yield prefix + unit, [prefix + symbol for symbol in symbols], long_names


# --- Reading the unit after a number

# Straight after a digit these are rarely units: 1960s, 5K, 3M, 2d.
NEED_A_SPACE = ("s", "K", "M", "d")
# Lengths of time that the `units` step leaves as they are.
PERIODS = ("day", "week", "month", "year")
_OTHER_WORDS = ("a", "as", "in", "us", "pm")
_POWERS = {"square": "2", "sq": "2", "sq.": "2", "cubic": "3", "cu": "3", "²": "2", "³": "3"}
_POWERS |= {"squared": "2", "cubed": "3"}
_RATES = {"Mbps": "Mbit/s", "MBps": "MB/s"}


class Measure(NamedTuple):
    """The `mg` and the `kg` of "20 mg per kg", and where they end. Either may be empty."""

    symbol: str
    per: str
    end: int


def read_measure(text: str, offset: int) -> Measure:
    """The unit that follows a number which ends at `offset`."""
    start = offset + bool(compiled(f"[-{SPACES}]").match(text, offset))
    symbol, end = _unit_at(text, start)
    if not symbol or (start == offset and text[start:end] in NEED_A_SPACE):
        symbol, end = "", offset
    symbol, *divisors = _RATES.get(symbol, symbol).split("/")
    while link := compiled(r" ?/ ?| per | an? (?=hour|minute|second)|[ ·]").match(text, end):
        divisor, after = _unit_at(text, link.end())
        inverse = compiled(r"\^?[-−]1\b|⁻¹").match(text, after)
        if not divisor or not (inverse or link[0].strip(" ·")):
            break
        divisors.append(divisor)
        end = inverse.end() if inverse else after
    return Measure(symbol, "/".join(divisors), end)


def _unit_at(text: str, start: int) -> tuple[str, int]:
    found = _unit_pattern().match(text, start)
    symbol = symbol_of(found["unit"]) if found else ""
    if not (found and symbol):
        return "", start
    power = found["before"] or found["after"]
    if power and symbol in (*unit_table().lengths, "s"):
        symbol += _POWERS.get(power.lower(), power)
    return symbol, found.end()


@cache
def _unit_pattern() -> re.Pattern[str]:
    table = unit_table()
    phrases = any_of(form for form in [*table.by_symbol, *table.by_name] if not form.isalpha())
    return re.compile(
        rf"(?i:(?P<before>square|sq\.?|cubic|cu)[ -])?(?P<unit>(?i:{phrases})|[^\W\d²³]++)"
        r"(?:[\^ ]??(?P<after>(?<! )[23²³]|squared|cubed))?(?![\w'’&])"
    )


def symbol_of(spelling: str) -> str:
    """The usual symbol of a unit, or "". One in the wrong case is returned in lower case."""
    table, lower = unit_table(), spelling.lower()
    if lower in _OTHER_WORDS:
        return ""
    symbol = table.by_symbol.get(spelling) or table.by_name.get(lower) or ""
    period = (symbol or lower).removesuffix("s")
    if period in PERIODS:
        return period
    return symbol or (lower if len(lower) > 1 and lower in _lower_case_symbols() else "")


@cache
def _lower_case_symbols() -> frozenset[str]:
    return frozenset(map(str.lower, unit_table().by_symbol))


def is_same_unit(first: str, second: str) -> bool:
    """Whether two symbols may mean one unit. Degrees alone are those of any scale."""
    if {first, second} in ({"°", "°C"}, {"°", "°F"}):
        return True
    are_both_known = first in unit_table().by_symbol and second in unit_table().by_symbol
    return first == second if are_both_known else first.lower() == second.lower()
