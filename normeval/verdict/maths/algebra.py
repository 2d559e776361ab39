"""Whether two expressions are equal: sample points can tell that they are not, and Math-Verify
that they are. It forgives rounding and has no bound but a signal, so it is asked last, and only
about expressions that are small and agree to many digits.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from normeval.base.input_files import missing_extra
from normeval.language.maths.objects import TooLargeError, UnreadableError
from normeval.verdict.maths.expressions import (
    MOST_DEGREE,
    MOST_WORKING_DIGITS,
    SAMPLE_POINTS,
    SizedExpression,
    degree_of,
    expression_of,
    size_at,
)

if TYPE_CHECKING:
    from sympy import Expr

# Of a difference, once it is multiplied out.
MOST_TERMS = 200
# Simplifying makes a power of a logarithm's coefficient.
_LARGEST_COEFFICIENT = 1000
# In terms. Each level of calls within calls is simplified over again.
_NESTED_CALL_COST = 20

# The parser's tables and mpmath's precision are shared by all threads.
_LOCK = threading.Lock()


class UnprovedError(Exception):
    """Two expressions agree at the sample points, but could not be shown to be equal."""


@cache
def require_library() -> None:
    """Stop on the first row, and not on whichever is the first to need algebra."""
    if find_spec("math_verify") is None:
        raise missing_extra("The tolerance equal_values", "math-verify", "math")


@contextmanager
def _library() -> Iterator[None]:
    with _LOCK:
        try:
            yield
        except (TooLargeError, UnreadableError, UnprovedError, ImportError, MemoryError):
            raise
        except Exception as error:  # The parser raises the base class itself.
            raise UnreadableError from error


def approximation(notation: str) -> Fraction | None:
    """The value to 30 digits, if it is a real number."""
    with _library():
        import sympy

        value = expression_of(notation).value
        number = value.evalf(30) if value.is_number else value
        if not number.is_Number:
            return None
        exact = sympy.Rational(value if value.is_Rational else number)
        return Fraction(int(exact.p), int(exact.q))


@lru_cache(maxsize=4096)
def are_equal(first: str, second: str) -> bool:
    with _library():
        return _are_equal(expression_of(first), expression_of(second))


def are_proportional(first: str, second: str, allow_negative: bool) -> bool:
    """Whether one is a constant times the other, as the sides of one equation moved left are."""
    with _library():
        import sympy

        one, other = expression_of(first), expression_of(second)
        if not (one.value.free_symbols and other.value.free_symbols):
            return False
        ratio = size_at(one.value, 0) / size_at(other.value, 0)
        factor = sympy.Rational(ratio).limit_denominator(10**5)
        digits = other.digits + math.log10(max(factor.p, factor.q))
        multiples = [factor, -factor] if allow_negative else [factor]
        return bool(factor) and any(
            _are_equal(one, SizedExpression(multiple * other.value, digits))
            for multiple in multiples
        )


def _are_equal(first: SizedExpression, second: SizedExpression) -> bool:
    import sympy
    from math_verify.grader import sympy_expr_eq

    one, other = first.value, second.value
    difference = one - other
    if difference.is_Rational:
        return bool(difference == 0)
    digits = math.ceil(max(first.digits, second.digits))
    if any(_differ_at(point, one, other, digits) for point in SAMPLE_POINTS):
        return False
    if digits > MOST_WORKING_DIGITS:
        raise TooLargeError
    # Of two irrational constants the library compares the digits. Anything else it simplifies,
    # except a lone variable, which it compares by name: hence the difference and zero.
    are_irrational = difference.is_number and not (one.is_Rational or other.is_rational)
    if not are_irrational and _is_hard_to_simplify(difference):
        raise TooLargeError
    pair = (one, other) if are_irrational else (sympy.S.Zero, difference)
    # `verify` is this function behind a time-out, which works only in the main thread.
    if sympy_expr_eq(*pair, float_rounding=MOST_WORKING_DIGITS, numeric_precision=30):
        return True
    raise UnprovedError


def _differ_at(point: int, one: "Expr", other: "Expr", digits: int) -> bool:
    import sympy

    if digits > MOST_WORKING_DIGITS:
        return bool(
            size_at(one - other, point) * 10**20 > size_at(one, point) + size_at(other, point)
        )
    # Expressions of so few digits do not come closer than this by chance.
    closest = 30 + 3 * digits
    gap = size_at(one - other, point, precision=closest + digits + 30)
    return bool(gap > sympy.Rational(1, 10**closest))


def _is_hard_to_simplify(value: "Expr") -> bool:
    import sympy

    largest = max((max(abs(n.p), n.q) for n in value.atoms(sympy.Rational)), default=0)
    if value.has(sympy.log) and largest > _LARGEST_COEFFICIENT:
        return True
    return _terms(value) > MOST_TERMS or (value.is_number and degree_of(value) > MOST_DEGREE**2)


def _terms(value: "Expr") -> int:
    """About how many terms it has once it is multiplied out, over a common denominator."""
    import sympy
    from sympy.functions.elementary.hyperbolic import HyperbolicFunction
    from sympy.functions.elementary.trigonometric import TrigonometricFunction

    if not value.args:
        return 1
    counts = [_terms(argument) for argument in value.args]
    if value.is_Function and any(argument.has(sympy.Function) for argument in value.args):
        return _NESTED_CALL_COST * sum(counts)
    if value.is_Add:
        divisors = {power for power in value.atoms(sympy.Pow) if power.exp.is_negative}
        return sum(counts) + min(math.prod(map(_terms, divisors)), MOST_TERMS)
    if value.is_Mul:
        return math.prod(counts)
    if value.is_Pow and value.exp.is_Rational:
        power = min(math.ceil(abs(value.exp)), MOST_TERMS)
        return math.comb(counts[0] + power - 1, power)
    largest = max((abs(int(number.p)) for number in value.atoms(sympy.Rational)), default=1)
    if isinstance(value, TrigonometricFunction | HyperbolicFunction):
        # The sine of a sum, or of a multiple, becomes a polynomial in sines and cosines.
        return int(2 ** min(counts[0], MOST_TERMS)) * (1 if value.is_number else largest)
    if isinstance(value, sympy.factorial | sympy.binomial):
        return sum(counts) + largest
    return sum(counts)
