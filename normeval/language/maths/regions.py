"""Inequalities in one variable, put as the intervals that they describe."""

from collections.abc import Sequence

from normeval.base.compiling import compiled
from normeval.language.maths.objects import (
    SET,
    TUPLE,
    UNION,
    Composite,
    MathObject,
    Relation,
    Scalar,
    assignment,
    is_variable,
)
from normeval.language.notation import FUNCTIONS

INFINITY, MINUS_INFINITY = Scalar("∞"), Scalar("-∞")
REAL_LINE = Composite(TUPLE, (MINUS_INFINITY, INFINITY))

_TURNED = {">": "<", "≥": "≤"}
_OPENING, _CLOSING = {"<": "(", "≤": "["}, {"<": ")", "≤": "]"}


def inequality(sides: Sequence[MathObject], signs: Sequence[str]) -> Relation:
    """With its signs pointing one way, and as `x = (2, ∞)` if it is solved for a variable."""
    if _TURNED.keys() >= set(signs):
        sides, signs = sides[::-1], [_TURNED[sign] for sign in reversed(signs)]
    match sides, signs:
        case [low, variable, high], ["<" | "≤", "<" | "≤"] if is_variable(variable):
            return assignment(
                variable, Composite(_OPENING[signs[0]] + _CLOSING[signs[1]], (low, high))
            )
        case [variable, high], ["<" | "≤"] if is_variable(variable) and is_constant(high):
            return assignment(variable, Composite("(" + _CLOSING[signs[0]], (MINUS_INFINITY, high)))
        case [low, variable], ["<" | "≤"] if is_variable(variable) and is_constant(low):
            return assignment(variable, Composite(_OPENING[signs[0]] + ")", (low, INFINITY)))
        case [variable, point], ["≠"] if is_variable(variable) and is_constant(point):
            return assignment(variable, all_but(point))
    return Relation(tuple(sides), tuple(signs))


def all_but(point: MathObject) -> Composite:
    return Composite(
        UNION, (Composite(TUPLE, (MINUS_INFINITY, point)), Composite(TUPLE, (point, INFINITY)))
    )


def is_constant(value: MathObject) -> bool:
    names = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
    constant = rf"(?:{names}|pi|\\[a-z]++|[πei\W\d_])++"
    return isinstance(value, Scalar) and bool(compiled(constant).fullmatch(value.notation))


def is_interval(value: MathObject) -> bool:
    """Whether it can be nothing else. `(1, 2)` may be a point."""
    if not (isinstance(value, Composite) and len(value.items) == 2):
        return False
    is_unbounded = INFINITY in value.items or MINUS_INFINITY in value.items
    return value.kind in ("[]", "[)", "(]") or (value.kind == TUPLE and is_unbounded)


def union(parts: Sequence[MathObject]) -> Composite:
    """Single points count as sets."""
    return Composite(
        UNION, tuple(p if isinstance(p, Composite) else Composite(SET, (p,)) for p in parts)
    )


def overlap(parts: Sequence[MathObject]) -> Composite | None:
    """The interval between a lower and an upper bound, if the parts are just those."""
    rays = [part for part in parts if isinstance(part, Composite) and is_interval(part)]
    above = [ray for ray in rays if ray.items[1] == INFINITY]
    below = [ray for ray in rays if ray.items[0] == MINUS_INFINITY]
    if not (len(parts) == 2 and len(above) == len(below) == 1):
        return None
    return Composite(above[0].kind[0] + below[0].kind[1], (above[0].items[0], below[0].items[1]))
