"""SymPy's expression for a formula. It is built from the leaves up, and each operation is refused
if its result would be too large. No clock is read, so every machine refuses the same formulas.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from normeval.language.maths.objects import TooLargeError, UnreadableError
from normeval.verdict.maths.templates import template_of

if TYPE_CHECKING:
    from sympy import Expr

# Of any number on the way. 2^{33000} and 3000! are within it.
MOST_DIGITS = 10_000
# Of what is worked on at full precision: the argument of a sine or a floor, or what is simplified.
MOST_WORKING_DIGITS = 100
# SymPy factors what is under a root: this bounds its digits times the root's index.
MOST_ROOT_DIGITS = 1000
# SymPy tells whether a sum of roots is zero by its minimal polynomial, of this degree at most.
MOST_DEGREE = 16
# The sample points give each variable a value from 1 to 3.
SAMPLE_POINTS = range(2)
_VARIABLE_DIGITS = 0.5


class SizedExpression(NamedTuple):
    value: "Expr"
    # About how many digits it would have if written out, with small values for its variables.
    digits: float


@lru_cache(maxsize=4096)
def expression_of(notation: str) -> SizedExpression:
    latex, blanks = template_of(notation)
    return _built(_parsed(latex), blanks)


def size_at(value: "Expr", point: int, precision: int = 100) -> "Expr":
    """The absolute value at a sample point, with up to `precision` digits used to find it."""
    import sympy

    samples = {
        variable: 1 + sympy.Rational(crc32(f"{point}{variable}".encode()) ** 2 % 2003 + 1, 1009)
        for variable in value.free_symbols
    }
    size = abs(value.evalf(15, subs=samples, maxn=precision))
    if not (size.is_Number and size.is_finite):
        raise UnreadableError
    return size


def degree_of(value: "Expr") -> int:
    """The most that the degree of its minimal polynomial can be, going by its roots."""
    import sympy

    return math.prod(int(power.exp.q) for power in value.atoms(sympy.Pow) if power.exp.is_Rational)


@lru_cache(maxsize=1024)
def _parsed(latex: str) -> "Expr":
    """Formulas of one shape share a template, which is parsed once."""
    from latex2sympy2_extended import latex2sympy
    from sympy import Expr

    tree = latex2sympy(latex, normalization_config=None)
    if not isinstance(tree, Expr):
        raise UnreadableError
    return tree


def _built(node: "Expr", blanks: dict[str, Fraction | str]) -> SizedExpression:
    import sympy

    if node.is_Symbol:
        return _leaf(blanks[node.name])
    if not node.args:
        return _measured(node, 0.5)
    parts = [_built(argument, blanks) for argument in node.args]
    values = [part.value for part in parts]
    digits = _digits_of_result(node, parts)
    if digits > MOST_DIGITS:
        raise TooLargeError
    _check_roots(node, parts)
    if node.is_Pow and values[0].is_negative and values[1].is_Rational and values[1].q % 2:
        # An odd root of a negative number is real at school, and complex in SymPy.
        result = (-1) ** (values[1].p % 2) * (-values[0]) ** values[1]
    else:
        result = node.func(*values)
    if result.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise UnreadableError
    may_be_hard_zero = result.is_Add and result.is_number and degree_of(result) > MOST_DEGREE
    if may_be_hard_zero and size_at(result, 0) < 10.0**-MOST_WORKING_DIGITS:
        raise TooLargeError
    return _measured(result, digits)


def _leaf(content: Fraction | str) -> SizedExpression:
    import sympy

    if isinstance(content, Fraction):
        return _measured(sympy.Rational(content.numerator, content.denominator), 0)
    if content == "i":
        return SizedExpression(sympy.I, 0)
    constants = {"π": sympy.pi, "e": sympy.E}
    return SizedExpression(
        constants.get(content) or sympy.Symbol(content, real=True), _VARIABLE_DIGITS
    )


def _measured(value: "Expr", estimate: float) -> SizedExpression:
    import sympy

    exact = max((math.log10(max(abs(n.p), n.q)) for n in value.atoms(sympy.Rational)), default=0)
    return SizedExpression(value, exact if value.is_Rational else max(exact, estimate))


def _digits_of_result(node: "Expr", parts: Sequence[SizedExpression]) -> float:
    import sympy

    if node.is_Add:
        return max(part.digits for part in parts) + math.log10(len(parts))
    if node.is_Mul:
        return sum(part.digits for part in parts)
    if node.is_Pow:
        return parts[0].digits * max(1, _reach(parts[1]))
    most = max(part.digits for part in parts)
    is_cheap = isinstance(node, sympy.log | sympy.Abs | sympy.floor | sympy.ceiling)
    if most > MOST_WORKING_DIGITS and not (is_cheap and all(p.value.is_Rational for p in parts)):
        raise TooLargeError
    if isinstance(node, sympy.factorial):
        count = _reach(parts[0])
        return max(most, count * math.log10(2 + count / math.e))
    if isinstance(node, sympy.binomial):
        # SymPy multiplies the factors out one by one.
        are_whole = all(part.value.is_Integer for part in parts)
        count = _reach(parts[1]) if are_whole else max(map(_reach, parts))
        return (1 + count) * (1 + most)
    # Of an imaginary number, a sine grows as fast as a power does.
    may_grow = isinstance(node, sympy.exp | sympy.sinh | sympy.cosh | sympy.tanh)
    return most + (_reach(parts[0]) / 2 if may_grow or not parts[0].value.is_real else 1)


def _reach(part: SizedExpression) -> float:
    """How large an exponent is. With variables, its coefficients count, whatever they sum to."""
    import sympy

    value = part.value
    if part.digits > MOST_WORKING_DIGITS:
        raise TooLargeError
    numbers = value.atoms(sympy.Rational) if value.free_symbols else ()
    sizes = [*(size_at(value, point) for point in SAMPLE_POINTS), *map(abs, numbers)]
    return float(min(max(sizes), 10**MOST_WORKING_DIGITS))


def _check_roots(node: "Expr", parts: Sequence[SizedExpression]) -> None:
    """A product or a power of roots is one root, whose index is a multiple of theirs."""
    import sympy

    powers = [power.args for part in parts for power in part.value.atoms(sympy.Pow)]
    roots = [(base, exponent) for base, exponent in powers if base.is_Rational]
    index = math.lcm(*(_denominator(exponent) for _, exponent in roots))
    digits = max((_measured(base, 0).digits for base, _ in roots), default=0)
    if node.is_Pow or isinstance(node, sympy.exp):
        exponent = parts[-1].value
        # A power of e becomes a root only by way of a logarithm.
        is_natural = not node.is_Pow or parts[0].value == sympy.E
        if _denominator(exponent) > 1 and (not is_natural or exponent.has(sympy.log)):
            index *= _denominator(exponent)
            digits = max(digits, *(part.digits for part in parts))
    if index > 1 and min(index, 10**MOST_WORKING_DIGITS) * digits > MOST_ROOT_DIGITS:
        raise TooLargeError


def _denominator(exponent: "Expr") -> int:
    import sympy

    return math.lcm(*(int(number.q) for number in exponent.atoms(sympy.Rational)))
