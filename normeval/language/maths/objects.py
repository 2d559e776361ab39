"""What a maths answer can be. An expression is kept as text: nothing here does algebra."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from normeval.base.compiling import compiled

# The kinds of `Composite` that have no brackets. The others are named by theirs, as "[)" is.
SET, UNION, RATIO, MATRIX, MATRIX_ROW = "set", "union", "ratio", "matrix", "row"
# A pair in round brackets is an open interval too.
TUPLE = "()"

LETTER = r"[A-Za-zΑ-ωϑϕϵ]"
SUBSCRIPT = rf"_(?:\d++|{LETTER}|\([^()]*+\))"
# A mixed number, a repeating decimal or any other decimal, as `linear_notation` writes them.
# `1.5e-3` is one numeral, but the e of `2e-1` is more often Euler's number.
NUMERAL = r"""(?x:
    (?<![\^_]) \d++ [ ] \d++ / \d++ (?![.^!])
  | \d*+ \. \d*+ \\(?:overline|bar) \{\d++\}
  | [2-9] (?= e-\d\Z )
  | (?: \d++ (?:\.\d++)? | \.\d++ ) (?: [eE] (?:\d{1,3}|[-+]\d\d|-\d) \Z )?
)"""


class TooLargeError(Exception):
    """Reading or comparing the answer would take more than a bounded amount of work."""


class UnreadableError(Exception):
    """The text is no formula that can be evaluated, or it has two readings."""


@dataclass(frozen=True)
class Scalar:
    """A number or an expression, as `linear_notation` writes it, and the unit that went with it."""

    notation: str
    unit: str = ""

    @cached_property
    def number(self) -> Fraction | None:
        """Its value, if it is a plain number: a decimal, a fraction or a percentage."""
        plain = compiled(rf"([-+]?)({NUMERAL})(?:/({NUMERAL}))?(%?)").fullmatch(self.notation)
        if not plain:
            return None
        sign, above, below, percent = plain.groups()
        divisor = numeral_value(below or "1") * (100 if percent else 1)
        if not divisor:
            raise UnreadableError
        return numeral_value(above) / (-divisor if sign == "-" else divisor)


@dataclass(frozen=True)
class Phrase:
    """An answer that is only compared as text, such as "odd" or "ACB". Words are in lower case."""

    text: str


@dataclass(frozen=True)
class Composite:
    """Several values. A list without brackets is a set."""

    kind: str
    items: tuple["MathObject", ...]


@dataclass(frozen=True)
class Relation:
    """An equation or an inequality, with a sign between each two sides."""

    sides: tuple["MathObject", ...]
    signs: tuple[str, ...]

    @property
    def is_equation(self) -> bool:
        return set(self.signs) == {"="}


MathObject = Scalar | Phrase | Composite | Relation


def numeral_value(numeral: str) -> Fraction:
    """The exact value of a match of `NUMERAL`."""
    if " " in numeral:
        whole, above, below = map(int, numeral.replace("/", " ").split())
        if above >= below:  # As much a product as a mixed number.
            raise UnreadableError
        return whole + Fraction(above, below)
    if "\\" in numeral:
        head, period = numeral.partition("\\")[0], numeral[numeral.index("{") + 1 : -1]
        places = len(head.partition(".")[2])
        return Fraction(f"0{head}0") + Fraction(int(period), int("9" * len(period) + "0" * places))
    return Fraction(numeral)


def is_variable(value: MathObject) -> bool:
    return isinstance(value, Scalar) and _fits(rf"(?![πe]\Z){LETTER}(?:{SUBSCRIPT})?", value)


def is_name(value: MathObject) -> bool:
    """Whether it only names what is sought, as `x_1`, `f(n)`, `AB` and `Area` do."""
    if isinstance(value, Composite):
        return value.kind == TUPLE and all(map(is_name, value.items))
    letters = rf"(?:\\angle ?|∠)?(?:{LETTER}|(?:[A-Z](?:{SUBSCRIPT})?)++)"
    name = rf"(?![πe]\Z){letters}(?:{SUBSCRIPT})?'*+(?:\([^()]*+\))?"
    return isinstance(value, Phrase) or _fits(name, value)


def names_a_quantity(value: MathObject) -> bool:
    """As `is_name`, but also for what a question may ask for: `m + n`, `a/b`, `|z|`."""
    quantity = rf"(?![πe]\Z|-)(?:{LETTER}|{SUBSCRIPT}|[-+×/|\[\] ])++"
    return is_name(value) or _fits(quantity, value)


def _fits(pattern: str, value: MathObject) -> bool:
    return isinstance(value, Scalar) and bool(compiled(pattern).fullmatch(value.notation))


def assignment(name: MathObject, value: MathObject) -> Relation:
    return Relation((name, value), ("=",))


def assigned(value: MathObject) -> tuple[MathObject | None, MathObject]:
    """The name and the value of `x = 5`. Anything else has no name."""
    if isinstance(value, Relation) and value.signs == ("=",) and is_name(value.sides[0]):
        return value.sides[0], value.sides[1]
    return None, value
