"""From the text of an answer to its parts. It is split at its loosest joints first."""

import re
import unicodedata
from collections.abc import Iterator

from normeval.base.compiling import compiled
from normeval.language.maths import regions
from normeval.language.maths.objects import (
    MATRIX,
    MATRIX_ROW,
    RATIO,
    SET,
    TUPLE,
    Composite,
    MathObject,
    Phrase,
    Relation,
    Scalar,
    TooLargeError,
    UnreadableError,
    assigned,
    assignment,
    is_name,
    is_variable,
)
from normeval.language.maths.spelling import bare_formula, with_thousands_joined
from normeval.language.maths.wording import is_phrase, read_scalar, spelled_number, without_lead
from normeval.language.notation import LAYOUT, SIGNS

MOST_CHARACTERS = 1000
MOST_ITEMS = 100
MOST_BRACKETS = 10

_OPENS, _CLOSES = r"\\begin\b|[(\[{⟨]", r"\\end\b|[)\]}⟩]"
_LIST_JOINT = r",? (?:and|or) |[,;，]"
_RELATION = "[=<>≤≥≠≈∈]"
_SIGNS = {**SIGNS, "lbrace": r"\{", "rbrace": r"\}", "setminus": "∖", "backslash": "∖"}
_SIGNS |= {"lor": " or ", "vee": " or ", "land": " and ", "wedge": " and "}
_RESPELLINGS = {"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "+/-": "±", "−": "-", "**": "^", "⁄": "/"}
_MATRIX = r"""(?x) (?P<factor> [^\[(]*? ) [\[(]? [ ]?
    \\begin\{ (?: [pb]?matrix\} | array\}\{[lcr ]*+\} ) (?P<cells> (?:(?!\\begin).)*? )
    (?:\\\\[ ]?)? \\end\{\w++\} [ ]? [\])]?
"""
_LETTERED_OPTION = (
    r"\((?P<letter>[A-E])\) (?!or |and )(?P<value>[^-+×*/^=,][^A-E]*+|-[\d\\][^A-E]*+)"
)
_REAL_LINE = r"\\mathbb ?\{?R\}?|ℝ|(?i:all real(?:s| numbers))"
_EMPTY_SET = r"∅|\\\{ ?\\\}|(?i:no solutions?|(?:the )?empty set)"


def readings(text: str, source: str) -> list[MathObject]:
    """What `text` may mean: `1,250` is a number or a list. `source` is where it was taken from."""
    if len(text) > MOST_CHARACTERS:
        # A reply in which no answer was marked is no oversized formula.
        is_prose = compiled(r"(?:\b[^\W\d]{2,}+ ){4}").search(text)
        raise UnreadableError if is_prose else TooLargeError
    formula = without_lead(_with_plain_signs(bare_formula(text)))
    joined = with_thousands_joined(formula)
    may_be_list = joined != formula and not compiled(r",0|\d \d|\{,\}|,\\!|\\\$").search(text)
    meanings = [joined, formula] if may_be_list else [joined]
    if option := compiled(_LETTERED_OPTION).fullmatch(joined):
        meanings = [option["value"], option["letter"]]
    return list(map(_Reader(source).read, meanings))


def _with_plain_signs(text: str) -> str:
    if "\\" in text:
        text = compiled(r"\\\\(?:\[[\d.]++[a-z]{2}\])?").sub(r"\\\\ ", text)
        text = compiled(LAYOUT).sub("", text)
        text = compiled(r"\\([a-zA-Z]++)").sub(lambda name: _SIGNS.get(name[1], name[0]), text)
    text = compiled("[¼-¾⅐-⅞]").sub(lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    for spelling, sign in _RESPELLINGS.items():
        text = text.replace(spelling, sign)
    # A dollar before anything but a number is left over from a formula.
    return " ".join(compiled(r"\$(?! ?[-\d.\\])").sub("", text).split())


def _outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    depth = 0
    for found in compiled(f"(?P<joint>{pattern})|(?P<opens>{_OPENS})|{_CLOSES}").finditer(text):
        if found.lastgroup != "joint":
            depth += 1 if found.lastgroup == "opens" else -1
        elif depth == 0:
            yield found
        if depth > MOST_BRACKETS:
            raise TooLargeError


def _split(pattern: str, text: str) -> tuple[list[str], list[str]]:
    """The parts of `text`, and the joints between them."""
    parts, joints, start = [], [], 0
    for joint in _outside_brackets(pattern, text):
        parts.append(text[start : joint.start()].strip())
        joints.append(joint[0].strip(", "))
        start = joint.end()
    if len(parts) >= MOST_ITEMS:
        raise TooLargeError
    return [*parts, text[start:].strip()], joints


def _enclosed(text: str) -> tuple[str, str]:
    """The brackets around the whole of `text`, if any, and what is inside them."""
    whole = compiled(r"\\?([(\[{⟨])(.*?)\\?([)\]}⟩])").fullmatch(text)
    if not whole:
        return "", text
    depth = 0
    for bracket in compiled(f"({_OPENS})|{_CLOSES}").finditer(whole[2]):
        depth += 1 if bracket[1] else -1
        if depth < 0:
            return "", text
    return whole[1] + whole[3], whole[2].strip()


def _both_signs(text: str) -> list[str]:
    """The two answers of `1 ± 2`. With several ±, it is not known which signs go together."""
    if text.count("±") != 1 or _enclosed(text)[0] == "{}":
        return [text]
    return [text.translate(str.maketrans("±∓", signs)) for signs in ("+-", "-+")]


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source

    def read(self, text: str) -> MathObject:
        parts, joints = _split(_LIST_JOINT, text)
        items = [self._relation(each) for part in parts for each in _both_signs(part)]
        if len(items) == 1:
            return items[0]
        (name, _), *others = named = [assigned(item) for item in items]
        if name and all(other in (name, None) for other, _ in others):
            has_bounds = bool(compiled("[<>≤≥]").search(text))
            return assignment(name, _joined([value for _, value in named], joints, has_bounds))
        return _joined(items, joints, has_bounds=False)

    def _relation(self, text: str) -> MathObject:
        parts, signs = _split(_RELATION, text)
        if not signs:
            return self._compound(text)
        if not all(parts):
            raise UnreadableError
        sides = [self._compound(part) for part in parts]
        if signs[-1] == "≈" and not (len(sides) == 2 and is_name(sides[0])):
            sides, signs = sides[:-1], signs[:-1]  # The exact value has been given.
        if not signs:
            return sides[0]
        if not set(signs) <= set("=≈∈"):
            return regions.inequality(sides, signs)
        match sides:
            case [Composite(items=names) as left, Composite("()", values)] if is_name(left):
                if len(names) == len(values):
                    return Composite(SET, tuple(map(assignment, names, values)))
        return Relation(tuple(sides), ("=",) * len(signs))

    def _compound(self, text: str) -> MathObject:
        if len(parts := _split(r"∪|(?<=[)\]}]) ?U ?(?=[(\[\\])", text)[0]) > 1:
            return regions.union([self._compound(part) for part in parts])
        if len(parts := _split(":", text)[0]) > 1:
            return Composite(RATIO, tuple(map(self._compound, parts)))
        if gap := compiled(rf"(?:{_REAL_LINE}) ?[∖-] ?\\\{{([^,±]+)\\\}}").fullmatch(text):
            return regions.all_but(self._single(gap[1].strip()))
        if matrix := compiled(_MATRIX).fullmatch(text):
            return self._matrix(matrix["factor"].strip(), matrix["cells"])
        if compiled(_EMPTY_SET).fullmatch(text):
            return Composite(SET, ())
        brackets, inside = _enclosed(text)
        return self._bracketed(brackets, inside, text) if brackets else self._single(text)

    def _bracketed(self, brackets: str, inside: str, text: str) -> MathObject:
        if brackets == "{}":
            rule = compiled(r"(\w) ?(?:∈ ?(?:\\mathbb\{R\}|ℝ) ?)?[|:](.++)").fullmatch(inside)
            name, value = assigned(self.read(rule[2].strip())) if rule else (None, Scalar(""))
            if rule and name == Scalar(rule[1]) and is_variable(name):
                return value
            return self.read(inside)
        parts = _split("[,;，]", inside)[0]
        if len(parts) > 1:
            return Composite(brackets, tuple(map(self._relation, parts)))
        return self._relation(inside) if brackets == TUPLE else self._single(text)

    def _matrix(self, factor: str, cells: str) -> Composite:
        if factor:
            factor = "-1" if factor == "-" else factor.rstrip("× ")
        rows = []
        for row in cells.split("\\\\"):
            entries = [
                f"({factor})({cell})" if factor else cell.strip() for cell in _split("&", row)[0]
            ]
            rows.append(Composite(MATRIX_ROW, tuple(map(self._single, entries))))
        return Composite(MATRIX, tuple(rows))

    def _single(self, text: str) -> MathObject:
        if compiled(_REAL_LINE).fullmatch(text):
            return regions.REAL_LINE
        if (number := spelled_number(text)) is not None:
            return Scalar(str(number))
        if compiled("[A-Z]{2,}+").fullmatch(text):  # `ACB` is an order or a name, and no product.
            return Phrase(text)
        return Phrase(text.casefold()) if is_phrase(text) else read_scalar(text, self._source)


def _joined(items: list[MathObject], joints: list[str], has_bounds: bool) -> Composite:
    """A list, or else the one region that "or" or "and" makes of several."""
    if set(joints) == {"or"} and (has_bounds or any(map(regions.is_interval, items))):
        return regions.union(items)
    between = regions.overlap(items) if has_bounds and joints == ["and"] else None
    return between or Composite(SET, tuple(items))
