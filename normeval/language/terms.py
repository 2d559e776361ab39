"""The mathematical things that a text states: each item of each formula, sum or equation."""

from collections.abc import Iterator
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.amounts import find_digits
from normeval.language.formulas import Formula
from normeval.language.notation import RELATIONS, linear_notation
from normeval.language.numbers import Span

# Sums and comparisons of bare numbers and single letters, which `find_formulas` leaves out. A dash
# or a slash alone makes none, as it may be that of a range or a date.
_OPERAND = r"(?:\d++(?:\.\d++|,\d{3}\b)*+(?:[A-Z]{0,2}|[a-z])|[A-Za-z])(?!\w)"
_OPERATOR = r"(?:[+*×÷^=≤≥≠]|[<>]=?)"
_DASHED = rf"{_OPERAND}(?:[ ]?[-−/][ ]?{_OPERAND})*+"
_SUM = rf"(?<![\w.,/−-])[-−]?{_DASHED}(?:[ ]?{_OPERATOR}[ ]?[-−]?{_DASHED})++"


class Term(NamedTuple):
    """`x = 2 + 2 = 4` has the name `x`, and the sides `2+2` and `4`. All are in lower case."""

    # The place of the whole formula that it is an item of.
    span: Span
    name: str
    sides: tuple[str, ...]
    # Whether it is more than one number.
    is_compound: bool

    @property
    def result(self) -> str:
        """Its last side, without the marks of a number: the `1900` of `x = 1,900%`."""
        number = compiled(r"\$?(-?[\d.,]++)(?:%|°[cf]?)?").fullmatch(self.sides[-1])
        return number[1].replace(",", "") if number else self.sides[-1]

    def states(self, other: "Term") -> bool:
        """Whether this says what `other` does, perhaps with a name or with its working."""
        if self.name and other.name and self.name != other.name:
            return False
        if len(other.sides) > 1:
            return self.sides in (other.sides, other.sides[::-1])
        # The x of `-x = 4` or of `2x = 4` is not 4.
        if other.name and not self.name and any(map(_has_letter, self.sides[:-1])):
            return False
        results = self.sides if self.name else self.sides[-1:]
        return other.sides[0] in results


def _has_letter(side: str) -> bool:
    return any(map(str.isalpha, side))


def find_terms(text: str, formulas: list[Formula]) -> list[Term]:
    """The terms of the formulas that were found in `text`, and those of the sums between them."""
    terms: list[Term] = []
    done = 0
    for formula in formulas:
        terms += _sums(text, done, formula.start)
        terms += _terms(Span(formula.start, formula.end), formula.notation, formula.is_plain)
        done = formula.end
    return [*terms, *_sums(text, done, len(text))]


def _sums(text: str, start: int, end: int) -> Iterator[Term]:
    if compiled(_OPERATOR).search(text, start, end):
        for found in compiled(_SUM).finditer(text, start, end):
            yield from _terms(Span(*found.span()), linear_notation(found[0]), is_plain=True)


def _terms(span: Span, notation: str, is_plain: bool) -> Iterator[Term]:
    for item in _items(notation.casefold().replace("*", "×").replace(" ", "")):
        first, *rest = compiled("[=≈]").split(item)
        is_named = rest and compiled(r"[^\W\d](?:_\w++|\([^\W\d](?:,[^\W\d])*+\))?").fullmatch(
            first
        )
        name, sides = (first, rest) if is_named else ("", [first, *rest])
        has_relation = any(relation in item for relation in RELATIONS)
        is_number = compiled(r"-?[\d.,]++(?:/\d++)?[%°]?").fullmatch(item)
        is_sum = compiled(r"\w\+[^\W\d]").search(item)
        is_one_quantity = is_number or (is_plain and len(find_digits(item)) <= 1 and not is_sum)
        yield Term(span, name, tuple(sides), has_relation or not is_one_quantity)


def _items(notation: str) -> Iterator[str]:
    """The parts between the commas that are outside all brackets, and that group no thousands."""
    depth = start = 0
    for mark in compiled(r"[(\[{⟨]|[)\]}⟩]|,(?!\d{3}(?!\d))|;|\Z").finditer(notation):
        if mark[0] and mark[0] not in ",;":
            depth += 1 if mark[0] in "([{⟨" else -1
        elif depth <= 0 or not mark[0]:
            if item := notation[start : mark.start()]:
                yield item
            start = mark.end()
