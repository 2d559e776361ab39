"""Units of measure and their spellings. A change to the table raises the revision of `units`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict, cast

from normeval.base.limits import MAX_POLICY_BYTES
from normeval.base.yaml_files import read_yaml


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
