"""Spellings of units. Quantities are never converted from one unit to another."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Self

from pydantic import Field, model_validator

from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.numbers import SPACES
from normeval.language.units import unit_table
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, by_first_letter, holds_digit, number_starts
from normeval.steps.registry import register_step
from normeval.steps.text.words import WordTable

# Straight after a digit these are rarely units: 1960s, 5K, 3M, 2d.
_NEED_A_SPACE = ("s", "K", "M", "d")
_COMMON = ("mL", "mV", "Mbps")
# A unit with a negative power divides: 2 mmol L-1.
_INVERSE = r"[ ·]([^\W\d]++)\^?-([123])\b"
_POWERS = {"square": "2", "sq": "2", "sq.": "2", "cubic": "3", "cu": "3", "²": "2", "³": "3"}


@register_step
class Units(Step):
    """Write the unit after a number as a space and its symbol.

    Symbols are case-sensitive (`mg` is not `Mg`), so the step belongs before lower-casing.
    Names are English and match in any case. `mmol L-1` is `mmol/L`. `5 in` and `$5m` stay.
    """

    name = "units"
    revision = 3
    examples = (
        ({}, "5mcg per kilogram, 3 square miles"),
        ({"table": {"tbsp": ["tablespoon", "tablespoons"]}}, "2 tablespoons"),
    )

    table: WordTable = Field(
        default={},
        description="More units, as `symbol: [spellings]`, matched as written. Listing a "
        "built-in symbol as a spelling renames that unit.",
    )
    caseless: bool = Field(
        default=False,
        description="For policies that fold case later: spell out each symbol that would then "
        "merge with a commoner one, such as `Mg` and `mW`.",
    )
    clinical: bool = Field(
        default=False,
        description="Also read the units of doses and laboratory values, such as `U`, `cc`, "
        "`mOsm` and `d` for days.",
    )

    @model_validator(mode="after")
    def _one_meaning_each(self) -> Self:
        meanings: dict[str, str] = {}
        for symbol, spellings in self.table.items():
            for spelling in (symbol, *spellings):
                if meanings.setdefault(spelling, symbol) != symbol:
                    both = f"'{meanings[spelling]}' and '{symbol}'"
                    raise ValueError(f"'{spelling}' stands for both {both}. Keep it under one")
        return self

    def __call__(self, text: str) -> str:
        if text.isdigit() or not holds_digit(text):
            return text
        return self._quantities.sub(self._rewrite, text)

    @cached_property
    def _symbols(self) -> dict[str, str]:
        own = _by_spelling(self.table)
        if self.clinical:
            clinical = _by_spelling(unit_table().clinical)
            own = {form: own.get(unit, unit) for form, unit in clinical.items()} | own
        if self.caseless:
            own = _names_for_clashing_symbols() | own
        return {form: own.get(unit, unit) for form, unit in unit_table().by_symbol.items()} | own

    @cached_property
    def _names(self) -> dict[str, str]:
        return {name: self._symbols[unit] for name, unit in unit_table().by_name.items()}

    @cached_property
    def _words(self) -> frozenset[str]:
        return _lower_case_symbols().union(map(str.lower, [*self._symbols, *self._names]))

    @cached_property
    def _unit(self) -> re.Pattern[str]:
        # Single words are looked up, so the pattern lists only phrases.
        phrases = [form for form in [*self._symbols, *self._names] if not form.isalpha()]
        listed = by_first_letter(phrases)
        return re.compile(
            rf"(?i:(?P<before>square|sq\.?|cubic|cu)[ -])?(?P<unit>(?i:{listed})|[^\W\d²³]++)"
            r"(?:\^?(?P<after>[23²³]))?(?![\w'’&+])"
        )

    @cached_property
    def _quantities(self) -> Scanner:
        unit = re.sub(r"\?P<\w+>", "?:", self._unit.pattern)
        return Scanner(
            rf"(?<![\w{CURRENCY_SIGNS}.,])(?<![{CURRENCY_SIGNS}] )"
            r"(?P<number>\.?\d[\d.,]*+(?:e-?\d++)?)(?<=\d)"
            rf"(?P<gap>[{SPACES}-]?)(?P<units>{unit}(?:(?: ?/ ?| per ){unit}){{0,3}})"
            rf"(?P<inverse>(?:{_INVERSE}){{0,3}})",
            number_starts,
        )

    def _rewrite(self, match: re.Match[str]) -> str:
        if not match["inverse"]:
            return self._quantity(match)
        quantity = self._quantity(match)
        divisors = [
            (self._look_up(unit), power) for unit, power in re.findall(_INVERSE, match["inverse"])
        ]
        if not (self._symbol(match["units"]) and all(symbol for symbol, _ in divisors)):
            return quantity + match["inverse"]
        return quantity + "".join(f"/{symbol}{power.strip('1')}" for symbol, power in divisors)

    def _quantity(self, match: re.Match[str]) -> str:
        written, unchanged = match["units"], match.string[match.start() : match.end("units")]
        # Most numbers come before an ordinary word.
        if written.isalpha() and written.lower() not in self._words:
            return unchanged
        if not match["gap"] and written in _NEED_A_SPACE:
            return unchanged
        if symbol := self._symbol(written):
            return f"{match['number']} {symbol}"
        first, *rest = re.split(" ?/ ?| per ", written)
        if symbol := self._symbol(first):
            return f"{match['number']} " + "/".join([symbol, *(self._symbol(u) or u for u in rest)])
        # 2ghz is not known to be 2 GHz, but it is spaced alike in case lower-casing follows.
        is_miscased = len(first) > 1 and first.lower() in _lower_case_symbols()
        return f"{match['number']} {written}" if is_miscased else unchanged

    def _symbol(self, written: str) -> str | None:
        if symbol := self._look_up(written):
            return symbol
        parts = self._unit.fullmatch(written)
        if not parts or not (power := parts["before"] or parts["after"]):
            return None
        symbol = self._look_up(parts["unit"])
        if symbol not in unit_table().lengths or (parts["before"] and parts["after"]):
            return None
        return f"{symbol}{_POWERS.get(power.lower(), power)}"

    def _look_up(self, written: str) -> str | None:
        return self._symbols.get(written) or self._names.get(written.lower())


def _by_spelling(table: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {form: symbol for symbol, forms in table.items() for form in (symbol, *forms)}


def _names_for_clashing_symbols() -> dict[str, str]:
    first_names = {unit: name for name, unit in reversed(unit_table().by_name.items())}
    # The likeliest reading of a lower-cased symbol comes first: mg, then mL and mV, then MW.
    ranked = sorted(first_names, key=lambda u: (not u.islower(), u not in _COMMON, u[0] != "M"))
    kept = {unit.lower(): unit for unit in reversed(ranked)}
    return {unit: first_names[unit] for unit in ranked if kept[unit.lower()] != unit}


@cache
def _lower_case_symbols() -> frozenset[str]:
    return frozenset(map(str.lower, unit_table().by_symbol)) - {"pm"}
