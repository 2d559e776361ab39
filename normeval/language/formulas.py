"""Where the formulas of a text are, in LaTeX or in plain notation.

A formula is a run of words that hold only numbers, variables, operators and brackets, and that is
more than a quantity or a name: `x - y` and `(1, 2)` are formulas, `5 m/s` and `F-16` are not.
Dollars around it prove little, since a box or a lead-in gives the same formula without them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.notation import FONT, FUNCTIONS, IN_DOLLARS, linear_notation
from normeval.language.numbers import RECURRING
from normeval.language.scripts import HANGUL, UNSPACED
from normeval.language.words import word_set


class Formula(NamedTuple):
    start: int
    end: int
    # Its one spelling, as `linear_notation` writes it.
    notation: str
    # Whether it is only a number or a name set in LaTeX, as `\frac{1}{2}` or `45^\circ` is.
    is_plain: bool


_SYMBOLS = "√∞∪∩∈∉∅⌊⌋⌈⌉⟨⟩∑∫∓"
# Every formula has a clue: a sign that prose lacks, or one of its marks with no word beside it.
_SURE_CLUES = "\\^{"
_CLUE_BEYOND_ASCII = f"[−–×·÷²³′{_SYMBOLS}]"
# The marks are sought in a mask of the text, which is many times faster. There each is a `-`,
# and each letter an `a`.
_MASK = bytes(
    ord("a" if character.isalpha() else "-" if character in "-+*/_!|([" else " ")
    for character in map(chr, range(128))
).ljust(256)
_CLUE = rb"-(?<!aaaa-)(?! ?aaaa)"
# A prime and a ratio need no other mark, but count only in a short answer.
_SHORT_ANSWER = 20
_WORD = rf"[^\s\"“”‘’`、。，；：（）{UNSPACED}{HANGUL}]"
_GAP = r"[ \t\xa0\u2009\u202f]"
_NOT_FORMULA = (
    rf"\\[()\[\]]|(?:\\[ ,;:])?{FONT}\s?\{{(?=[^{{}}]*?[^\W\d]{{2}})[^{{}}]*+\}}(?![\^_}}])"
)

_LETTER = "[A-Za-zΑ-ω]"
_NAMED_TERMS = FUNCTIONS | {"sqrt", "inf", "pi"}
_NAMES = "|".join(sorted(_NAMED_TERMS, key=lambda name: (-len(name), name)))
_COMMAND = r"\\(?:begin|end)\{\w++\*?\}|\\[a-zA-Z]{2,}+"
_FORMULA_CHARACTERS = (
    rf"[-−–+*/×·⋅÷±^_!|()\[\]{{}}\\<>=≤≥≠≈≡→,.;:'′°%&~…\d²³⁰-₉{_SYMBOLS}A-Za-zΑ-ω]++"
)
_NAME_OR_PROSE = r"""(?x)
    [A-Za-z]{4} | [A-Z][A-Za-z]{2} | [A-Za-z]{2}[A-Z]
  | [A-Za-z]\.\w | [A-Za-z]'[a-z] | [A-Z][A-Za-z]-?\d     # e.g., I'd, CD4
  | ^\W?[A-Z]\w*+[-+]++\W?$                               # Na+, O-
  | [A-Z](?:[-*][A-Z]){3}                                 # P-A-R-I-S
"""
_SHORT_WORDS = word_set("am an as at be by do he if in is it me my no of on or so to up us vs we")
_OPERATORS = "-−+*/×·÷±^=<>≤≥≠"

_VARIABLE = rf"(?<!{_LETTER}){_LETTER}(?!{_LETTER})"
_UNIT = (
    r"(?:[kcdmμµn]?[mglLs]|[hdHSNJWVAKUM]|ft|mi|in|yd|hr|min|[mμµn]?mol|[A-Z][A-Za-z]|[kmM][A-Z])"
)
# Where a quantity meets a remark on it, as in 120 m (390 ft), and no product is meant.
_ASIDE = rf"(?:\d|°[CF]?|%|(?<![A-Za-z\\]){_UNIT}) \([-−]?\d|\d\) \d| \(\d{{3}}"
_POWER = r"(?:\^?-?[123])?"
# A number with its units, as in 9.8 m/s^2 and 24-h. The 1 of 1-m is more often a term.
_MEASURE = rf"""(?x)
    (?<=\d) (?:[ ]|(?<!\b1)-)? {_UNIT} (?:\^-?[123]|[23](?=/))?
        (?:[/×]{_UNIT}{_POWER}|{_UNIT}\^?-[123])*+ (?![\w(^]|/\d|-\d(?!\d*+{_UNIT}))
  | (?<!\w) (?:{_UNIT}\^?-[123]){{2,3}} \b | \b (?:8|10)-[kq] \b
  | (?<!\w) (?!\w/\w\b) {_UNIT} (?:/{_UNIT}{_POWER})++ (?![\w(^])
  | (?<![^\W\d]) (?:[kcdmμµn]?m|s|ft|mi|in|yd|mc|sp) \^-?[123] (?![\w(^])
  | °[CF] | (?<=\d) [A-Za-z]{{2}} / [sh] \b
  | (?<=\d) (?: x(?=10\^) | [eE][-+](?=\d) | /[mμµdn]?L\b | (?:[ap]m|st|nd|rd|th|(?<=\d0)s)\b )
"""
# Variables that are often multiplied, in the order in which a product has them.
_PRODUCT = "(?i:a[bcdxy]|b[cdx]|c[dxy]|x[yz]|yz|fg|gh|ij|jk|kl|mn|pq|qr|rs|st|uv|vw)"
# What makes a run a formula, in its linear notation and without its measures.
_EVIDENCE = rf"""(?x)
    [\\{_SYMBOLS}]                                                  # √2
  | \| [^|]*? \w [^|]*+ \|                                          # |x|
  | (?:{_LETTER}|[)\]!]) \^ | \^ [-+]? (?:{_LETTER}|\()             # x^2  2^n
  | (?:{_VARIABLE}|\)) _ [\w(]                                      # x_1
  | (?:[a-zα-ω)\]!]|{_VARIABLE}) [+*×÷±] -? [\w(\[]                 # x+1
  | \d [+*×÷±] -? (?:[a-zα-ω(\[]|{_VARIABLE})                       # 1+x
  | \d [+*×÷±] -? [\d.]++ [a-zα-ω]{{1,2}} \b                        # 4+3i
  | (?:{_VARIABLE}|[)\]!]) / -? (?:\d|{_VARIABLE}|\()               # x/y
  | [\da-z] / -? \( | \d / -? {_VARIABLE} | [a-z]/\d                # 1/(2+3)  1/x  ab/2
  | / \d++ [ ] (?:{_VARIABLE}|\()                                   # 1/2 x
  | (?:\d[a-z]++|π) [-/] [\w(]                                      # 2n-1
  | {_VARIABLE} - (?:{_VARIABLE}|\d++[a-z/^])                       # x-y  a-2b
  | [\w)] - \( | \) - [\w(]                                         # 2-(3-4)
  | \d - (?:[a-zπθ](?![a-z])|{_NAMES})                              # 1-x
  | (?<!\w) (?: [nxyzNXYZπθ] - \d | [abcijkpqrt] - 1 (?!\d) )       # n-2, but not b-52
  | [=<>≤≥≠*×^/,-] [a-z] - \d                                       # 1<b-52
  | (?<!\w) [a-z] - [\d.]++ [=<>≤≥≠*×+-]                            # b-52=0
  | \b [a-z]{{2}} [-/] [a-z] \b | \b [a-z] [-/] [a-z]{{2}} \b       # ab-c
  | \b {_PRODUCT} [-/] {_PRODUCT} \b                                # ad-bc, but not ac/dc
  | \b [a-z] : [a-z] \b                                             # a:b
  | (?<![\w)\]+/-]) - (?:{_VARIABLE}|[a-z]{{2}}\b|\(|{_NAMES})      # -x
  | [(\[] [^()\[\],;]*+ (?<=[\w°%]) [,;] [-+]? [\w.(]               # (1,2)
  | ^ \] [^,;]++ [,;]                                               # ]0,1[
  | \d , - \.?\d                                                    # 1,-2
  | (?:{_VARIABLE}|{_NAMES}|\)) \( -? [\w(]                         # f(x)
  | \( [^()]*? [-+*/×] [^()]*+ \) [\w(*×+]                          # (2+3)*4
  | [\d*×+] \( [^()]*? [-+*/×] \d                                   # 2(3+4)
  | (?:{_NAMES}) [ _] (?:\d|{_VARIABLE})                            # ln 3
  | [\w)] ! [-+*/×=\w)]                                             # 5!/3!
"""
# In a sentence, these commas group thousands or part years.
_THOUSANDS = r",(?<=\d,)(?=\d{3}(?!\d))"
_BETWEEN_YEARS = r",(?<=[12]\d{3},)(?=[12]\d{3})"
# Alone, these are formulas. In a sentence they may be an exclamation, a name or a quotation.
_WHOLE_ANSWER = r"(?:.*[-+*×/=])?(?:\d++[a-z]?|[a-z])!++|.*\)!++|[a-eg-t]-\d(?:\.\d++)?|[a-z]['′]++"
# A pair of numbers, or one amount that accountants have put in brackets.
_PAIR_OR_AMOUNT = r"\([1-9]\d{0,2}(?:,\d{3})++(?:\.\d++)?\)%?"
_NO_FORMULA = rf"(?:[-\d. ]|,(?! ?-))*+|[^\w\\{_SYMBOLS}]*+|{_PAIR_OR_AMOUNT}"
# These have whole words in them, but no prose has such a sign or such a pair of brackets.
_SIGNED_WORD = r"-(?<![\w-]-)(?:[Ii]nf(?:inity)?|sine|cosine|tangent)\b"
# A whole answer such as `-kT` or `-mgh`: its letters make no word.
_SIGNED_PRODUCT = r"\A-(?:abc|xyz|[b-df-hj-np-tv-xz](?i:[b-df-hj-np-tv-xz]{1,2}))(?=\.?\Z)"
# The sentence goes on, so this is no exclamation: "there are 6! ways".
_FACTORIAL = r"(?<![\w.,])\d{1,3}!(?= [a-z])"
# Its dots are no punctuation.
_RECURRING = rf"(?x) (?<![\w.,]) -? {RECURRING}"
_ENDS = r"(?:\d++|\w++, ?\w++)"
_HALF_OPEN_INTERVAL = rf"\[{_ENDS}\)|\({_ENDS}\]"


def find_formulas(text: str) -> list[Formula]:
    """The formulas of `text` in order, without the dollars or `\\(` around them."""
    formulas: list[Formula] = []
    if len(text) <= _SHORT_ANSWER and text.replace(" ", "").isalnum() and text.isascii():
        return formulas
    visible = _without_delimiters(text)
    for start, end in _runs(visible):
        is_whole = end - start + _SHORT_ANSWER > len(text) and not _has_words_outside(
            visible, start, end
        )
        start, end = _trimmed(visible, start, end, is_whole)
        run = visible[start:end]
        if text.endswith("$", 0, start) and text.startswith("$", end):
            run = with_tuple_spaced(run)
        if found := _read(run, is_whole):
            formulas.append(Formula(start, end, *found))
    for worded in _worded_formulas(text):
        before = bisect_left(formulas, worded.end, key=lambda formula: formula.start)
        if not before or formulas[before - 1].end <= worded.start:
            formulas.insert(before, worded)
    return formulas


def with_tuple_spaced(formula: str) -> str:
    """For what stood between dollars. There `(2,251,252)` is no number in an aside, but a tuple."""
    is_ambiguous = formula.startswith("(") and compiled(_PAIR_OR_AMOUNT).fullmatch(formula)
    return formula.replace(",", ", ") if is_ambiguous else formula


def _worded_formulas(text: str) -> Iterator[Formula]:
    """Those that the words in or after them would hide: `-Infinity`, `[start, end)`, `6! ways`."""
    patterns = [_SIGNED_WORD] if "-" in text or "−" in text else []
    if text.startswith(("-", "−")):
        patterns.append(_SIGNED_PRODUCT)
    if "!" in text and compiled(r"!(?<=\d!)").search(text):
        patterns.append(_FACTORIAL)
    if "..." in text or "…" in text:
        patterns.append(_RECURRING)
    if "[" in text or "]" in text:
        patterns.append(_HALF_OPEN_INTERVAL)
    for pattern in patterns:
        for found in compiled(pattern).finditer(text.replace("−", "-")):
            notation = found[0].replace(" ", "").replace("…", "...")
            yield Formula(*found.span(), notation, is_plain=False)


def _without_delimiters(text: str) -> str:
    """`text` at the same length, with blanks for the delimiters and for the prose in formulas."""
    if "$" in text:
        text = compiled(IN_DOLLARS).sub(_blank_dollars, text)
    if "\\" in text:
        text = compiled(rf"\\\\|{_NOT_FORMULA}").sub(_blank, text)
    return text


def _blank_dollars(formula: re.Match[str]) -> str:
    return f"  {formula[1]}  " if formula[1] else f" {formula[2]} "


def _blank(part: re.Match[str]) -> str:
    if part[0] == "\\\\":
        return part[0]
    return (" " if len(part[0]) == 2 else "\n") * len(part[0])


def _has_words_outside(text: str, start: int, end: int) -> bool:
    return bool(compiled(r"\w").search(text[:start] + text[end:]))


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """The longest runs of words that may be formulas, around each clue."""
    clues = _clues(text)
    if not clues:
        return
    rest_of_word, backwards, done = compiled(f"{_WORD}*+").match, text[::-1], 0
    for clue in clues:
        if clue < done:
            continue
        head = rest_of_word(backwards, len(text) - clue, len(text) - done)
        tail = rest_of_word(text, clue)
        assert head and tail
        start, end = len(text) - head.end(), tail.end()
        if _may_be_formula(text[start:end]):
            start = _extended_left(text, backwards, start, end, done)
            end = _extended_right(text, start, end)
            yield start, end
        done = end


def _clues(text: str) -> list[int]:
    without_bold = text.replace("**", "  ") if "*" in text else text
    mask = without_bold.encode("ascii", "replace").translate(_MASK)
    places = [clue.start() for clue in compiled(_CLUE).finditer(mask)]
    for sure in filter(text.__contains__, _SURE_CLUES):
        places += (clue.start() for clue in re.finditer(re.escape(sure), text))
    if not text.isascii():
        places += (clue.start() for clue in compiled(_CLUE_BEYOND_ASCII).finditer(text))
    if len(text) <= _SHORT_ANSWER:
        places += (clue.start() for clue in compiled("[':]").finditer(text))
    if "sqrt(" in text:
        places += (clue.start() for clue in compiled(r"\((?<=sqrt\()").finditer(text))
    return sorted(places)


def _extended_left(text: str, backwards: str, start: int, end: int, limit: int) -> int:
    next_word, right = compiled(f"{_GAP}++({_WORD}++)").match, text[start:end]
    while found := next_word(backwards, len(text) - start, len(text) - limit):
        left = found[1][::-1]
        if not _are_joined(left, right, left):
            break
        start, right = len(text) - found.end(), left
    return start


def _extended_right(text: str, start: int, end: int) -> int:
    next_word, left = compiled(f"{_GAP}++({_WORD}++)").match, text[start:end]
    while (found := next_word(text, end)) and _are_joined(left, found[1], found[1]):
        end, left = found.end(), found[1]
    return end


def _are_joined(left: str, right: str, new: str) -> bool:
    """Whether two neighbouring words belong to one formula. `new` is the one not yet checked."""
    ends_sentence = left.endswith(".") and not left.endswith(("..", r"\right."))
    if ends_sentence or not _may_be_formula(new):
        return False
    if compiled(_ASIDE).search(f"{left[-6:]} {right[:4]}"):
        return False
    letters = new.strip("()[],.;:!")
    if not (letters.isalpha() and len(letters) > 1) or letters in _NAMED_TERMS:
        return True
    # Letters alone are a product only beside an operator: ab + 1, but not 5 km.
    return left[-1] in _OPERATORS or right[0] in _OPERATORS


@lru_cache(maxsize=4096)
def _may_be_formula(word: str) -> bool:
    if "}{" in word or compiled(r"\\[a-z]++\{").search(word):
        return True
    if not compiled(_FORMULA_CHARACTERS).fullmatch(word):
        return False
    rest = compiled(rf"{_COMMAND}|(?<![A-Za-z])(?:{_NAMES})(?![a-z]{{2}})").sub("#", word)
    if compiled(_NAME_OR_PROSE).search(rest):
        return False
    is_algebra = compiled(r"[+^*]\w|[\w)][+^]|[#√]").search(rest.strip("*"))
    products = compiled("[A-Za-z]{2,}").findall(rest)
    return bool(is_algebra) or not any(len(p) > 2 or p.lower() in _SHORT_WORDS for p in products)


def _trimmed(text: str, start: int, end: int, is_whole: bool) -> tuple[int, int]:
    """The run without the punctuation, emphasis and articles of the sentence around it."""
    run = text[start:end]
    opening = len(run) - len(run.lstrip("*_,;: " if is_whole else "*_,;: )"))
    run = run[opening:]
    if not is_whole:
        run = compiled(r"(?<=[\w,;:)}]) [aAI]$").sub("", run)
    closing = ",;:. " + "*_" * bool(opening or run.rstrip(",;:.").endswith("**"))
    run = run if run.endswith(("...", r"\right.")) else run.rstrip(closing)
    if not is_whole:
        unclosed = sum(map(run.count, "([")) - sum(map(run.count, ")]"))
        if unclosed < 0:
            run = run.removesuffix(")")
        elif unclosed > 0 and run.startswith("("):
            opening, run = opening + 1, run[1:]
    return start + opening, start + opening + len(run)


def _read(run: str, is_whole: bool) -> tuple[str, bool] | None:
    """The run's notation and whether it is plain, or None if it is neither formula nor LaTeX."""
    if compiled(_NO_FORMULA).fullmatch(run):
        return None
    notation = linear_notation(run)
    terms = compiled(_MEASURE).sub("", notation)
    if not is_whole and "[" not in terms and "]" not in terms:
        terms = compiled(_BETWEEN_YEARS).sub("", terms)
        if compiled(_THOUSANDS).search(run):
            terms = compiled(_THOUSANDS).sub("", terms)
    is_formula = compiled(_EVIDENCE).search(terms)
    if is_formula or (is_whole and compiled(_WHOLE_ANSWER).fullmatch(notation)):
        return notation, False
    return (notation, True) if notation and ("\\" in run or "{" in run) else None
