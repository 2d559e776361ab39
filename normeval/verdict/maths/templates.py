r"""An expression as LaTeX in which each number and letter is a blank, such as `\variable{a}`.

The library's parser passes numerals to `sympify`, which runs them as Python, and it computes as it
reads. It also folds case, takes `n(n+1)` for a call and adds the factors of `2(3)`. Given only
blanks and our own spellings of the operators, it can do none of that.
"""

from collections import deque
from collections.abc import Callable
from fractions import Fraction
from string import ascii_lowercase
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.maths.objects import (
    LETTER,
    NUMERAL,
    SUBSCRIPT,
    TooLargeError,
    UnreadableError,
    numeral_value,
)
from normeval.language.maths.wording import is_word
from normeval.language.notation import FUNCTIONS

MOST_TOKENS = 150
MOST_NESTING = 8
_MOST_COMMAS = 3

_FUNCTIONS = FUNCTIONS - {"gcd", "lcm", "det", "lim", "mod", "lg"}
_NAME = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
_VARIABLE = rf"(?:pi|{LETTER}|\\var[a-z]++|\\(?:vec|hat|bar)\{{{LETTER}\}})(?:{SUBSCRIPT})?"
_TOKEN = rf"{NUMERAL}|{_NAME}|{_VARIABLE}|\\[a-zA-Z]++|."
_OPERATORS = {"+": "+", "-": "-", "×": r"\cdot ", "*": r"\cdot ", "/": "/", "÷": "/", ",": ","}
_BRACKETS = {
    "(": (")", "({})"),
    "[": ("]", "({})"),
    "{": ("}", "({})"),
    "|": ("|", "(|{}|)"),
    "⌊": ("⌋", r"\lfloor {}\rfloor "),
    "⌈": ("⌉", r"\lceil {}\rceil "),
}


class Template(NamedTuple):
    latex: str
    # What each blank stands for: a number, or the name of a variable or constant.
    blanks: dict[str, Fraction | str]


def template_of(notation: str) -> Template:
    """`notation` is as `linear_notation` writes it."""
    runs = compiled("[A-Za-z]{4,}").findall(compiled(rf"\\[a-zA-Z]++|{_NAME}").sub(" ", notation))
    if any(map(is_word, runs)) or "!!" in notation:
        raise UnreadableError
    tokens = compiled(_TOKEN).findall(notation)
    # SymPy compares every two arguments of a `max`.
    if len(tokens) > MOST_TOKENS or tokens.count(",") > _MOST_COMMAS:
        raise TooLargeError
    writer = _Writer(tokens)
    return Template(writer.sequence(until=""), writer.blanks)


class _Writer:
    """Writes out what the notation leaves implicit: products, and how far an argument reaches."""

    def __init__(self, tokens: list[str]) -> None:
        self.blanks: dict[str, Fraction | str] = {}
        # Each token, and whether a space stood before it.
        pairs = zip(tokens, ["", *tokens], strict=False)
        self._tokens = deque((token, last == " ") for token, last in pairs if token != " ")
        self._last = ""
        self._depth = 0

    def sequence(self, until: str) -> str:
        latex, operator, has_operand = "", "", False
        while self._next != until or (until == "|" and not has_operand):
            if self._next in _OPERATORS:
                operator, has_operand = _OPERATORS[self._take()], False
                latex += operator
                continue
            if has_operand:
                self._check_product(follows_divisor=operator == "/")
                operator = r"\cdot "
                latex += operator
            latex += self._factor()
            has_operand = True
        self._take()
        return latex

    def _check_product(self, follows_divisor: bool) -> None:
        """`1/2x` has two readings."""
        token, is_spaced = self._tokens[0] if self._tokens else ("", False)
        is_joined = not is_spaced and self._last != ")" and (token[:1].isalnum() or token in "(√")
        if follows_divisor and is_joined:
            raise UnreadableError

    @property
    def _next(self) -> str:
        return self._tokens[0][0] if self._tokens else ""

    def _take(self) -> str:
        self._last = self._tokens.popleft()[0] if self._tokens else ""
        return self._last

    def _blank(self, content: Fraction | str) -> str:
        first, second = divmod(len(self.blanks), len(ascii_lowercase))
        name = ascii_lowercase[first] + ascii_lowercase[second]
        self.blanks[name] = content
        return rf"\variable{{{name}}}"

    def _factor(self) -> str:
        """An operand with its powers and other marks."""
        is_numeral = self._next[:1].isdecimal()
        latex = self._operand()
        if is_numeral and (self._next[:1].isdecimal() or self._next.startswith(".")):
            raise UnreadableError
        while self._next in ("^", "!", "%", "°"):
            mark = self._take()
            if mark == "^":
                latex += f"^{{{self._exponent()}}}"
            elif mark == "!":
                latex = f"({latex}!)"
            elif mark == "%":
                latex = f"({latex}/{self._blank(Fraction(100))})"
            else:
                latex = rf"({latex}\cdot {self._blank('π')}/{self._blank(Fraction(180))})"
        return latex

    def _exponent(self) -> str:
        """A tower such as `2^3^2` is read from the top."""
        sign = self._take() if self._next in ("+", "-") else ""
        latex = sign + self._operand()
        if self._next != "^":
            return latex
        self._take()
        return f"{latex}^{{{self._nested(self._exponent)}}}"

    def _operand(self) -> str:
        return self._nested(lambda: self._opened_by(self._take()))

    def _nested(self, write: Callable[[], str]) -> str:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise TooLargeError
        latex = write()
        self._depth -= 1
        return latex

    def _opened_by(self, token: str) -> str:
        if token in _BRACKETS:
            closing, form = _BRACKETS[token]
            return form.format(self.sequence(until=closing))
        if token in _FUNCTIONS:
            return self._call(token)
        if token == "√":
            index = f"[{self._operand()}]" if self._next == "[" else ""
            return rf"\sqrt{index}{{{self._operand()}}}"
        if token == r"\binom":
            return rf"\binom{{{self._operand()}}}{{{self._operand()}}}"
        if compiled(NUMERAL).fullmatch(token):
            return self._blank(numeral_value(token))
        is_unknown_function = token in ("f", "g") and self._next == "("
        if not compiled(_VARIABLE).fullmatch(token) or is_unknown_function:
            raise UnreadableError
        return self._blank("π" if token == "pi" else token)

    def _call(self, function: str) -> str:
        base = power = ""
        if function == "log" and self._next == "_":
            self._take()
            base = f"_{{{self._operand()}}}"
        if self._next == "^":
            self._take()
            if [token for token, _ in self._tokens][:2] == ["-", "1"]:
                self._take(), self._take()
                function = f"arc{function}"
            else:
                power = f"^{{{self._exponent()}}}"
        argument = self._operand() if self._next == "(" else f"({self._bare_argument()})"
        return rf"(\{function}{base}{argument}{power})"

    def _bare_argument(self) -> str:
        """The `2x` of `sin 2x cos x`. Where that ends in `sin x/2` or `ln 2(x+1)` is not known."""
        factors = [self._factor()]
        while self._next not in FUNCTIONS and (self._next[:1].isalnum() or self._next == "√"):
            factors.append(self._factor())
        divisor = self._tokens[1][0] if self._next == "/" and len(self._tokens) > 1 else None
        if self._next == "(" or (divisor and divisor not in FUNCTIONS):
            raise UnreadableError
        return r"\cdot ".join(factors)
