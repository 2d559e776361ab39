"""Whether an answer is the gold, part by part. Only two expressions ever go on to the algebra."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from normeval.language.currencies import is_same_currency
from normeval.language.maths import regions
from normeval.language.maths.objects import (
    MATRIX,
    SET,
    TUPLE,
    UNION,
    Composite,
    MathObject,
    Relation,
    Scalar,
    assigned,
    is_name,
    names_a_quantity,
)
from normeval.language.units import is_same_unit
from normeval.verdict.maths import algebra


@dataclass(frozen=True)
class Comparer:
    """The differences that it overlooks are those of its fields."""

    absolute_tolerance: Fraction = Fraction()
    relative_tolerance: Fraction = Fraction()
    # Where the question asks for a percentage, `25` and `25%` are one answer.
    ignores_percent_sign: bool = False
    ignores_units: bool = False
    ignores_order: bool = False

    def same(self, answer: MathObject, gold: MathObject) -> bool:
        if answer == gold:
            return True
        if isinstance(answer, Relation) and isinstance(gold, Relation):
            return self._same_relation(answer, gold)
        if isinstance(answer, Relation):
            values = _stated_values(answer)
            return bool(values) and all(self.same(value, gold) for value in values)
        if isinstance(gold, Relation):
            is_named = gold.is_equation and is_name(gold.sides[0])
            return is_named and self.same(answer, gold.sides[-1])
        if isinstance(answer, Composite) and isinstance(gold, Composite):
            return self._same_group(answer, gold)
        if isinstance(answer, Scalar) and isinstance(gold, Scalar):
            return self._same_scalar(answer, gold)
        return False

    def unmatched(self, items: Sequence[MathObject], golds: Sequence[MathObject]) -> int:
        """How many of the golds are left when each of the items has taken one that it equals."""
        left = list(golds)
        for item in sorted(items, key=lambda item: item not in golds):
            found = item if item in left else next((g for g in left if self.same(item, g)), None)
            if found is not None:
                left.remove(found)
        return len(left)

    def _same_group(self, answer: Composite, gold: Composite) -> bool:
        if len(answer.items) != len(gold.items):
            return False
        if answer.kind != gold.kind:
            items, golds = _coordinates(answer), _coordinates(gold)
            return bool(items and golds) and all(map(self.same, items, golds))
        # Against `x = 1, y = 2`, bare values can be told apart only by their order.
        order_names = _has_distinct_names(gold) and not any(assigned(i)[0] for i in answer.items)
        if self.ignores_order or (gold.kind in (SET, UNION) and not order_names):
            return not self.unmatched(answer.items, gold.items)
        return all(map(self.same, answer.items, gold.items))

    def _same_relation(self, answer: Relation, gold: Relation) -> bool:
        first, last = gold.sides[0], gold.sides[-1]
        if answer.is_equation and gold.is_equation:
            if is_name(first) and answer.sides[0] == first:
                return all(self.same(side, last) for side in answer.sides[1:])
            # `2x = 10` is the question of which `x = 5` is the answer.
            if is_name(first) and (regions.is_constant(last) or not isinstance(last, Scalar)):
                return answer.sides[1:] == (first,) and self.same(answer.sides[0], last)
        if answer.signs != gold.signs:
            return False
        moved, moved_gold = _moved_left(answer), _moved_left(gold)
        if not (moved and moved_gold):
            return all(map(self.same, answer.sides, gold.sides))
        return algebra.are_proportional(moved, moved_gold, allow_negative=gold.signs[0] in "=≠")

    def _same_scalar(self, answer: Scalar, gold: Scalar) -> bool:
        have_units = answer.unit and gold.unit and not self.ignores_units
        if have_units and not _agree(answer.unit, gold.unit):
            return False
        if self._same_value(answer, gold):
            return True
        if not (self.ignores_percent_sign and "%" in answer.notation + gold.notation):
            return False
        return self._same_value(*(Scalar(s.notation.removesuffix("%")) for s in (answer, gold)))

    def _same_value(self, answer: Scalar, gold: Scalar) -> bool:
        if answer.notation == gold.notation:
            return True
        if "∞" in answer.notation + gold.notation:
            return False
        if self.absolute_tolerance or self.relative_tolerance:
            value, target = real_value(answer), real_value(gold)
            if value is not None and target is not None:
                allowed = max(self.absolute_tolerance, self.relative_tolerance * abs(target))
                return abs(value - target) <= allowed
        if answer.number is not None and gold.number is not None:
            return answer.number == gold.number
        return algebra.are_equal(answer.notation, gold.notation)


def real_value(scalar: Scalar) -> Fraction | None:
    return algebra.approximation(scalar.notation) if scalar.number is None else scalar.number


def _agree(unit: str, other: str) -> bool:
    return is_same_unit(unit, other) or is_same_currency(unit, other)


def _stated_values(relation: Relation) -> Sequence[MathObject]:
    """The sides of `x = 1/2 = 0.5` after its name. Each must be right."""
    if not relation.is_equation:
        return ()
    return relation.sides[1:] if names_a_quantity(relation.sides[0]) else relation.sides


def _moved_left(relation: Relation) -> str:
    match relation.sides:
        case (Scalar(left), Scalar(right)):
            return f"({left})-({right})"
    return ""


def _has_distinct_names(group: Composite) -> bool:
    names = {assigned(item)[0] for item in group.items}
    is_indexed = any(isinstance(name, Scalar) and "_" in name.notation for name in names)
    return len(names) == len(group.items) and None not in names and not is_indexed


def _coordinates(group: Composite) -> Sequence[MathObject]:
    """Those of a point or vector: a tuple, a matrix of one column, or `x = 1, y = 2`."""
    if group.kind in (TUPLE, "⟨⟩"):
        return group.items
    if group.kind == MATRIX:
        rows = [row.items for row in group.items if isinstance(row, Composite)]
        return [row[0] for row in rows] if all(len(row) == 1 for row in rows) else ()
    values = dict(map(assigned, group.items))
    if group.kind != SET or None in values or len(values) < len(group.items):
        return ()
    axes = [axis for axis in map(Scalar, "xyz") if axis in values]
    return [values[axis] for axis in axes] if len(axes) == len(values) else list(values.values())
