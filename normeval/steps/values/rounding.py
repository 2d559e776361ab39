"""Numbers with fewer digits: rounded, or as Python's `float` holds them."""

import re
from decimal import MAX_EMAX, MAX_PREC, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from typing import Literal

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.steps.base import Step
from normeval.steps.registry import register_step

# Not part of a name, a version or an address, and with no exponent.
_DECIMAL = (
    r"(?<![\w.,])(?P<sign>-(?=[0-9.]))?(?P<digits>[0-9]*+\.[0-9]++)(?![.,][0-9]|[eE][-+]?[0-9])"
)
_ROUNDING = {"up": ROUND_HALF_UP, "even": ROUND_HALF_EVEN}


@register_step
class RoundNumbers(Step):
    """Round each decimal number, and drop the zeros at its end. It belongs after `numbers`.

    Close numbers may round apart, as 0.149 and 0.151 do. A verdict's tolerance has no such edge.
    """

    name = "round_numbers"
    examples = (({"places": 2}, "3.14159 and 2.999, v1.2.345"), ({"places": 0}, "2.5 km"))

    places: int = Field(ge=0, le=30, strict=True, description="Digits to keep after the point.")
    halves: Literal["up", "even"] = Field(
        default="up", description="A half goes away from zero, or to the even digit."
    )

    def __call__(self, text: str) -> str:
        return compiled(_DECIMAL).sub(self._rounded, text) if "." in text else text

    def _rounded(self, match: re.Match[str]) -> str:
        exact = Context(prec=MAX_PREC, Emax=MAX_EMAX, rounding=_ROUNDING[self.halves])
        value = exact.quantize(Decimal(match["digits"]), Decimal(f"1e-{self.places}"))
        digits = f"{value:f}".rstrip("0").rstrip(".") if self.places else f"{value:f}"
        return (match["sign"] or "") + digits if value else "0"


@register_step
class PythonNumber(Step):
    """If the whole text is a number to Python's `float`, write it as Python does.

    It is there to reproduce scorers. Long numbers lose digits, which `numbers` keeps.
    """

    name = "python_number"
    examples = (({}, "1e3"), ({"whole": "float"}, "7"), ({"fractions": "keep"}, "0.50"))

    whole: Literal["integer", "float"] = Field(
        default="integer", description="A whole number is written as 7, or as 7.0."
    )
    fractions: Literal["float", "keep"] = Field(
        default="float", description="Any other is written as a float, or left as it is."
    )

    def __call__(self, text: str) -> str:
        try:
            value = float(text)
        except ValueError:
            return text
        if not value.is_integer():
            return text if self.fractions == "keep" else str(value)
        return str(int(value) if self.whole == "integer" else value)
