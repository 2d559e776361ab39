"""One spelling for a formula, whether it was written in LaTeX or as plain text.

Only notation goes: spacing, fonts, sizes, needless braces and thousands separators. Case, grouping,
order and every operator stay, and nothing is computed.
"""

import re
import unicodedata
from collections import deque

from normeval.base.compiling import compiled
from normeval.language.words import GREEK_LETTERS, word_set

FUNCTIONS = word_set(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh log ln lg exp min max gcd lcm det "
    "lim mod"
)
# LaTeX's commands that stand for one sign.
SIGNS = {
    **{"times": "×", "cdot": "×", "div": "÷", "pm": "±", "mp": "∓", "ast": "*", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥"},
    **{"ne": "≠", "neq": "≠", "lt": "<", "gt": ">", "approx": "≈", "equiv": "≡"},
    **{"cup": "∪", "cap": "∩", "in": "∈", "notin": "∉", "emptyset": "∅", "varnothing": "∅"},
    **{"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "langle": "⟨", "rangle": "⟩"},
    **{"vert": "|", "lvert": "|", "rvert": "|", "mid": "|", "to": "→", "sum": "∑", "int": "∫"},
    **{"degree": "°", "textdegree": "°", "percent": "%", "textdollar": "$", "pounds": "£"},
    **{"euro": "€", "ldots": "…", "dots": "…", "cdots": "…"},
    **GREEK_LETTERS,
    **{name.capitalize(): letter.upper() for name, letter in GREEK_LETTERS.items()},
}
RELATIONS = "=<>≤≥≠≈≡∈∉→"
# As in Pandoc, a dollar that closes a formula has no digit after it, so "$5 or $6" is money.
IN_DOLLARS = r"""(?x)
    \$\$ ([^$]++) \$\$
  | \$ (?<![\w\\]\$)
       (?! (?![^$\s+]*+\+[^$\s]*+\$) \d[\d.,]*+ [-–/,;]?[ ]?[A-Za-z(]{2} [^$\\]*+ \$ )
       ( (?=[^\s$]) (?:\\.|[^$\\\n])++ (?<!\s) | [ ] (?=[^$\n]*?\\) (?:\\.|[^$\\\n])++ ) \$ (?!\d)
"""
FONT = r"\\(?:text(?:bf|it|rm|tt|sf|normal)?|math(?:bf|it|rm|sf)|mbox|emph|operatorname)"
LAYOUT = r"\\(?:[()\[\]!]|(?:left|right)(?![a-zA-Z])\.?|(?:displaystyle|[bB]igg?[lr]?)\b)"

_SAME_SIGNS = str.maketrans("−–·⋅∗⩽⩾~", "--××*≤≥~")
_DIGRAPHS = {"<=": "≤", ">=": "≥", "+/-": "±", "...": "…", r"\lbrace": r"\{", r"\rbrace": r"\}"}
_RAISED = "[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]++"
_NUMBER = r"\d++(?:\.\d++)?+"
_NAME = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
_TOKEN = rf"(?s)\\[a-zA-Z]++|\\.|{_NUMBER}|(?:{_NAME}|sqrt)(?![a-z]{{2}})|\s++|."
_ATOM = rf"(?:{_NUMBER}|[^\W\d_]|∞|\*)"
# Nested more deeply than any real formula, braces are left as they are.
_DEEPEST = 40


def without_typesetting(formula: str) -> str:
    """`formula` without the commands that only choose a font or a spacing."""
    for _ in range(2):  # As in \textbf{\text{Oslo}}.
        formula = compiled(rf"(\\[a-zA-Z]++|[\^_])?{FONT}\s?\{{([^{{}}]*+)\}}").sub(_text, formula)
    formula = compiled(r"(?:\{,\}|,\\! ?|\\,)(?=\d{3}(?!\d))").sub(_thousands, formula)
    formula = compiled(r"\\(?<!\\\\)[ ,;:]|\\q?quad\b").sub(" ", formula.replace("{,}", ","))
    formula = compiled(r"\\[dtc]frac(?![a-zA-Z])").sub(r"\\frac", formula)
    formula = compiled(r"\^ ?(?:\\circ(?![a-z])|\{ ?\\circ ?\})").sub("°", formula)
    formula = compiled(r"\\([%$&#_])").sub(r"\1", formula)
    return compiled("  ++").sub(" ", formula).strip()


def _text(font: re.Match[str]) -> str:
    before, text = font.groups("")
    if before in ("^", "_"):
        return f"{before}{{{text}}}"
    return f"{before} {text}" if before and text[:1].isalpha() else before + text


def _thousands(mark: re.Match[str]) -> str:
    return "," if mark.string[mark.start() - 1 : mark.start()].isdigit() else mark[0]


def linear_notation(formula: str) -> str:
    r"""The formula as a person would type it: `\dfrac{a + b}{2}` is `(a+b)/2`."""
    if "\\" in formula or "{" in formula:
        formula = without_typesetting(formula).replace("\\\\", "\\\\ ")
        formula = compiled(rf"{LAYOUT}|~(?=\\)").sub(" ", formula)
    if not formula.isascii():
        formula = compiled(_RAISED).sub(_lowered, formula).translate(_SAME_SIGNS)
    for digraph, sign in _DIGRAPHS.items():
        formula = formula.replace(digraph, sign)
    tokens = deque(compiled(_TOKEN).findall(formula))
    return _sequence(tokens, depth=0)


def _lowered(raised: re.Match[str]) -> str:
    return "^{" + unicodedata.normalize("NFKC", raised[0]) + "}"


def _sequence(tokens: deque[str], depth: int) -> str:
    """Take tokens up to the brace that closes this group, and write them."""
    parts: list[str] = []
    # Whether the last part was a divisor, which a space parts from the next factor: 1/2 x.
    after_divisor = is_spaced = False
    while tokens:
        token = tokens.popleft()
        if token == "}" and depth:
            break
        if token.isspace():
            is_spaced = True
            continue
        last = parts[-1] if parts else ""
        part = token if depth > _DEEPEST else _part(token, last, tokens, depth)
        if not part:
            continue
        if _needs_space(last, part) or (after_divisor and is_spaced and _opens_operand(part)):
            parts.append(" ")
        parts.append(part)
        is_spaced = token == r"\frac"
        after_divisor = last == "/" or (is_spaced and not part.endswith(")"))
        after_divisor &= part != "("
    return "".join(parts)


def _part(token: str, last: str, tokens: deque[str], depth: int) -> str:
    """What `token` stands for, with the arguments that it takes from `tokens`."""
    if token == r"\frac":
        above, below = _argument(tokens, depth), _argument(tokens, depth)
        return _fraction(above, below, last, _peek(tokens))
    if token in (r"\sqrt", "sqrt", "√"):
        return _root(tokens, depth)
    if token in ("^", "_") and _peek(tokens) == "{":
        return token + _bracketed(_argument(tokens, depth), unless=rf"[-+]?\d++|{_ATOM}")
    if token == "{":
        return _group(_sequence(tokens, depth + 1), last, _peek(tokens))
    if not token.startswith("\\"):
        return token
    name = token[1:]
    if name in FUNCTIONS or name in SIGNS:
        return SIGNS.get(name, name)
    arguments = []
    while name.isalpha() and _peek(tokens) == "{":
        arguments.append(f"{{{_argument(tokens, depth)}}}")
    return token + "".join(arguments)


def _peek(tokens: deque[str]) -> str:
    return next((token for token in tokens if not token.isspace()), "")


def _argument(tokens: deque[str], depth: int) -> str:
    r"""A group in braces, or else one token. Of a number that is one digit, as in `\frac12`."""
    while tokens and tokens[0].isspace():
        tokens.popleft()
    if not tokens or depth > _DEEPEST:
        return ""
    token = tokens.popleft()
    if token == "{":
        return _sequence(tokens, depth + 1)
    if token[0].isdecimal() and len(token) > 1:
        tokens.appendleft(token[1:])
        return token[0]
    return _part(token, "", tokens, depth + 1)


def _bracketed(text: str, unless: str) -> str:
    return text if compiled(unless).fullmatch(text) else f"({text})"


def _fraction(above: str, below: str, last: str, following: str) -> str:
    power = rf"√?{_ATOM}(?:[\^_]{_ATOM})?"
    opens_term = not last or last in f"([,;{RELATIONS}"
    factors = rf"(?:{power}|\([^()]*+\)(?:\^{_ATOM})?|!)++"
    above = _bracketed(above, unless=f"-?{factors}" if opens_term else factors)
    fraction = f"{above}/{_bracketed(below, unless=power)}"
    is_mixed_number = last.isdecimal() and above.isdecimal() and below.isdecimal()
    follows_factor = _closes_operand(last) and not is_mixed_number
    is_operand = last in ("/", "÷", "^", "_", "√") or following in ("^", "_", "!")
    return f"({fraction})" if follows_factor or is_operand else fraction


def _root(tokens: deque[str], depth: int) -> str:
    if _peek(tokens) == "[":
        index: list[str] = []
        while tokens and "]" not in index[-1:]:
            index.append(tokens.popleft().strip())
        radicand = "" if _peek(tokens) == "(" else f"({_argument(tokens, depth)})"
        return f"√{''.join(index)}{radicand}"
    if _peek(tokens) == "{":
        return _square_root(_argument(tokens, depth), tokens)
    if len(tokens) > 2 and tokens[0] == "(" and tokens[2] == ")":
        _, radicand, _ = (tokens.popleft() for _ in range(3))
        return _square_root(radicand, tokens)
    return "√"


def _square_root(radicand: str, tokens: deque[str]) -> str:
    is_raised = _peek(tokens) in ("^", "!")
    return f"√({radicand})" if is_raised else "√" + _bracketed(radicand, unless=_ATOM)


def _group(content: str, last: str, following: str) -> str:
    """Braces that belong to no command: a set if they hold a list, or else needless."""
    if compiled(r"[,:]").search(content):
        return rf"\{{{content}\}}"
    stands_alone = not last and following in ("", "}")
    return content if stands_alone or not content else _bracketed(content, unless=_ATOM)


def _opens_operand(part: str) -> bool:
    return part[0].isalnum() or part[0] in "(√"


def _closes_operand(part: str) -> bool:
    return part[-1:].isalnum() or part[-1:] in (")", "!")


def _needs_space(last: str, part: str) -> bool:
    """Whether the two would run together into another number or name."""
    if last[-1:].isdecimal():
        return part[0].isdecimal()
    is_name = last in FUNCTIONS or (last.startswith("\\") and last[-1].isalpha())
    return is_name and part[0].isalnum()
