"""Steps that settle a span, so that the steps after them pass it on unchanged."""

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.formulas import find_formulas
from normeval.language.identifiers import Kind, find_addresses, find_labels
from normeval.language.notation import RELATIONS
from normeval.steps.base import Step
from normeval.steps.engine.protection import protected
from normeval.steps.registry import register_step
from normeval.steps.text.patterns import PatternStep


@register_step
class Protect(PatternStep):
    """Keep each match of a regular expression as it is, whatever the later steps do.

    They take the match for one word. The protection ends with the list of steps that it is in.
    """

    name = "protect"
    examples = (({"pattern": r"\b[A-Z]{2}-\d+\b"}, "The part AB-120"),)

    def __call__(self, text: str) -> str:
        try:
            matches = list(self.compiled.finditer(text, **self.time_limit))
        except (TimeoutError, MemoryError):
            raise self.gave_up(text) from None
        # A pattern with the reverse flag finds its matches from the end.
        return protected(text, sorted((*match.span(), match[0]) for match in matches if match[0]))


@register_step
class ProtectFormulas(Step):
    """Write each formula in one notation, and keep it from later steps.

    Signs, operators, brackets and order all count. Spacing and LaTeX's layout do not, nor does
    case, unless the formula has a letter in both. Quantities and names (`5 m/s`, `F-16`) are no
    formulas, and a number in LaTeX is only written as plain text.
    """

    name = "protect_formulas"
    revision = 2
    examples = (({}, r"\dfrac{a + b}{2}"), ({}, "[0, 1) or x - y"), ({}, r"-\frac{1}{4}"))

    factorials: bool = Field(
        default=True,
        description="Take a whole answer such as `12!` for a factorial, not an exclamation.",
    )

    decimal_comma: bool = Field(
        default=False, description="Take `(2,75)` for one number in brackets, not a pair."
    )

    def __call__(self, text: str) -> str:
        pieces, spans, done, length = [], [], 0, 0
        for formula in find_formulas(text):
            pieces += [text[done : formula.start], formula.notation]
            start = length + formula.start - done
            length, done = start + len(formula.notation), formula.end
            if not (formula.is_plain or self._is_number(text[formula.start : formula.end])):
                spans.append((start, length, _settled_formula(formula.notation)))
        return protected("".join(pieces) + text[done:], spans) if pieces else text

    def _is_number(self, written: str) -> bool:
        if self.decimal_comma and compiled(r"\(-?[\d.]++,\d++\)").fullmatch(written):
            return True
        return not self.factorials and written.rstrip("!").isdecimal()


def spare_formulas(text: str) -> str:
    """What `protect_formulas` finds, protected in the case that it was written in."""
    formulas = (formula for formula in find_formulas(text) if not formula.is_plain)
    return protected(
        text, ((start, end, _spaced(notation)) for start, end, notation, _ in formulas)
    )


def _spaced(notation: str) -> str:
    """With spaces, each side of an equation is a token for F1."""
    return " ".join(compiled(f"[{RELATIONS}]").sub(r" \g<0> ", notation).split())


def _settled_formula(notation: str) -> str:
    spaced = _spaced(notation)
    letters = set(compiled("[A-Za-z]").findall(notation))
    has_both_cases = any(letter.swapcase() in letters for letter in letters)
    if has_both_cases:
        return spaced
    return compiled("[A-Z]+").sub(lambda capitals: capitals[0].lower(), spaced)


@register_step
class ProtectIdentifiers(Step):
    """Keep section numbers and versions from later steps, in lower case.

    So `Exhibit 10.10` is not `Exhibit 10.1`, and `Rule 12(a)(1)` keeps its `a`. The star of a
    variant such as `p.R117*` stays too.
    """

    name = "protect_identifiers"
    examples = (({}, "Rule 12 (A)(1)"),)

    letters: bool = Field(
        default=True,
        description="Also keep a capital `A` that cannot be an article, as in `Botulinum A toxin`.",
    )

    def __call__(self, text: str) -> str:
        spans = [
            (start, end, text[start:end].replace(" ", "").lower())
            for start, end, kind in find_labels(text)
            if self.letters or kind != "letter"
        ]
        return protected(text, spans) if spans else text


def spare_identifiers(text: str) -> str:
    """Those that `protect_identifiers` finds and that have marks, protected in their own case."""
    labels = (label for label in find_labels(text) if label.kind != "letter")
    return protected(
        text, ((start, end, text[start:end].replace(" ", "")) for start, end, _ in labels)
    )


@register_step
class ProtectAddresses(Step):
    """Keep addresses of mail and the web, and paths of files, from later steps.

    They are put in lower case, but for the path of a web address, which only loses a final slash.
    """

    name = "protect_addresses"
    examples = (({}, "J.Doe@Example.org, at Example.org/Rules/"),)

    def __call__(self, text: str) -> str:
        spans = [
            (start, end, _settled_address(text[start:end], kind))
            for start, end, kind in find_addresses(text)
        ]
        return protected(text, spans) if spans else text


def _settled_address(written: str, kind: Kind) -> str:
    if kind != "web":
        return written.lower()
    address = compiled(r"((?:\w++://)?[^/?#]*+)(.*)").match(written.removesuffix("/"))
    assert address
    return address[1].lower() + address[2]
