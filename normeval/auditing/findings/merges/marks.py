"""Marks that carry meaning, such as decimal points, signs and operators, and their loss."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from normeval.auditing.findings.edits import Clue, Edit, only_spaced_apart, shown, skeleton

# Folding a dash or a width loses nothing, so marks are compared in one spelling.
_ONE_SPELLING = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑‒‘’′“”″⁄", "-----'''\"\"\"/"
)
_MOST_MARKS = 500

_NUMBER = re.compile(r"(?:(?<![\w.])\.)?\d+(?:(?:[^\w\s]|_)\d+)*")
_SEPARATOR = re.compile(r"\D")
_GROUPING = re.compile(r"(?<=\d)(?:[,'](?=(?:\d\d,)*\d{3}(?!\d))|\.(?=(?:\d{3}\.){0,5}\d{3},\d))")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"\d*\.\d+|\d+,\d\d?|0,\d+")
# Thousands set off by points, and telephone or catalogue numbers.
_ONLY_GROUPED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3}){2,}|(?=[\d-]{12})\d+(?:-\d+){2,}")
_SIGN = re.compile(r"(?:(?<![\w)\]%.-])(?<!\d )|(?<=\de)|(?<=utc|gmt))-(?=[$€£¥]?(\.?\d[\d.,]*))")
_RUN_ON_DIGITS = re.compile(r"(?<!\d)\d+(?: +(?!\d{3}(?!\d))\d+|[²³¹⁰⁴-⁹¼-¾₀-₉]+)")

_LETTER = r"[^\W\d_]"
_LONE = rf"(?<![\w.'-]){_LETTER}"
_OPENING = r"(?<![^\s(`])"
_OPERAND = rf"(?:{_LETTER}(?![\w'-])|\d)"
# Each branch ends on the mark itself. What follows the mark is only looked at.
_SYMBOLS = re.compile(
    rf"""
    (?P<symbol>
        (?<=[\w+)])\+ | (?<=[\d)]\ )\+ | \+(?![\d.$])         # C++, AB+, 2 + 2, but not +3
      | (?<={_LETTER})\#(?!\d) | [♯♭]                         # F#
      | (?<![\w-])(?:{_LETTER}{{1,2}}|{_LETTER}{{1,4}}\d{{1,3}})-(?![\w-]|\ (?:and|or|to)\b)  # O-
      | (?<!-)[<>](?==?\ ?[-$€£.]?\d) | (?<=[<>!=])=          # >30, <=
      | (?:(?<=[\w)])|(?<=[\w)]\ ))(?:[<>=^]|!(?==))(?=[<>=]*\ ?[-\w(])  # x = y, 2^n
      | (?:{_LONE}|\d|\))\ ?(?:[*|]|(?<=\D)%|&(?=&))(?=[*&|]?\ ?(?:{_OPERAND}|\())  # a*b
      | {_LONE}\ ?[-/](?=\ ?{_LETTER}(?![\w'-]|\.\w))         # x-y, m/s
      | {_LONE}(?<=[nxy])\ ?[-/](?=\ ?\d(?!\d))               # n-1
      | {_LONE}(?:\*(?![\w*])|--(?!\w))                       # A*, i--
      | (?<![\w)-])-(?={_LETTER}(?![\w']|\.\w))               # -x
    )
  | (?P<qualifier>
        [%‰°] | [~≈](?=\ ?[$€£]?\d)
      | \$(?=\ ?-?\.?\d) | (?<=\d)\$ | (?<=\d\ )\$
      | (?<!['"\d])\d+(?:'(?![a-z])|")                        # 6'
    )
  | (?P<notation>
        (?<={_LETTER})[(\[](?=\w{{0,3}}[,)\]])(?!e?s\))       # print(), a[0]
      | \)(?=[*/^]) | (?<=[*/^])\(                            # (a+b)*c
      | (?<=\w)[_@\\](?=\w) | (?<=\w):(?=:\w) | (?<=\w)-(?=>\w) | (?<!\w)_(?=_\w+__)
      | {_OPENING}(?:\.(?={_LETTER}{{2,}}\b)|-(?=-{_LETTER}))  # .NET, --force
      | {_OPENING}[$!&/@\#\\](?={_LETTER}\w*(?![\w$/]))       # $PATH, @user
      | <(?=/?[a-z]\w{{0,5}}>) | \[(?=-?\d+,\ ?-?\d+[)\]]) | \|(?=-?\w\|)  # <div>, [0,1], |x|
      | {_LONE}(?:(?<=[fgxy])'(?!{_LETTER})|\ ?&(?=\ ?{_OPERAND}))  # f'(x), R&D
      | (?<![\w.])\d\d?\ -(?=\ \d\d?(?!\d))                   # 5 - 3
      | {_OPENING}\*(?=\*?{_LETTER}\w*\b(?![^*]{{0,200}}\*))  # *args
    )
  | (?P<other> [^\x00-\x7f\w\s] )
    """,
    re.VERBOSE,
)
# Abbreviations, and Markdown or LaTeX around an answer, that look like operators.
_HARMLESS = re.compile(
    r"(?<![\w/&-])(?:n/a|i/o|w/o|a/c|c/o)(?![\w/&-])|^> |^\$(?=[^$]+\$$)|(?<=\*\*\w)\*\*"
)
_OPENING_QUOTE = re.compile(r"""(?<!\w)["']""")
_CODE_BY_CATEGORY = {"Sm": "symbol-lost", "Sc": "qualifier-lost"}

_MESSAGES = {
    "decimal-lost": "{} loses its decimal separator.",
    "sign-lost": "{} loses its minus sign.",
    "digits-joined": "The digits of {} run together.",
    "symbol-lost": "{} loses a symbol.",
    "qualifier-lost": "{} loses a mark that qualifies its number.",
    "notation-lost": "{} loses part of its notation.",
    "separator-assumed": "The separator in {} can be read in two ways.",
    "thousands-assumed": "The comma in {} is taken to set off thousands.",
}


class Mark(NamedTuple):
    """Two marks with one `key` mean the same. `text` is how it was written."""

    code: str
    key: str
    text: str


def lost_marks(before: str, after: str) -> list[Mark]:
    """The marks that a step deleted. One that it wrote another way is not lost."""
    before, after = (text.translate(_ONE_SPELLING).casefold() for text in (before, after))
    if before.replace(" ", "") == after.replace(" ", "") and len(before) <= len(after):
        return []
    lost = [*_lost_in_numbers(before, after), *_lost_signs(before, after)]
    if not set(after) - set(before) - {" "}:
        lost += _lost_symbols(before, after)
    return lost


def _lost_symbols(before: str, after: str) -> list[Mark]:
    """Those that went with the word they stood by are left to the check for dropped words."""
    fewer = Counter(before) - Counter(after)
    surviving = skeleton(after)
    marks = [m for m in _symbols(before) if m.key in fewer and skeleton(m.text) in surviving]
    # The same character may have gone from another place, as a hyphen may beside O-.
    kept = Counter(mark.key for mark in _symbols(after)) if marks else Counter()
    gone = Counter(mark.key for mark in marks) - kept
    return [mark for mark in marks if mark.key in gone]


def mark_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    """The losses that one side suffered and the other did not."""
    ours, theirs = (
        [
            (mark, edit.step)
            for edit in edits
            for mark in lost_marks(edit.before[side], edit.after[side])
        ]
        for side in (0, 1)
    )
    unmatched = [_unmatched(ours, theirs), _unmatched(theirs, ours)]
    if only_spaced_apart(edits[0].before):
        unmatched = [[loss for loss in side if " " in loss[0].key] for side in unmatched]
    elif not any(unmatched) and _operators(ours) != _operators(theirs):
        unmatched = [[loss for loss in ours if loss[0].code == "symbol-lost"], []]
    # The same digits, parted by another separator, may well be the same number.
    groups = [{_digit_groups(mark) for mark, _ in side} for side in unmatched]
    for mark, step in unmatched[1] + unmatched[0]:
        reparted = _digit_groups(mark) in groups[0] & groups[1] - {()}
        code = "separator-assumed" if reparted else mark.code
        yield Clue(code, step, _MESSAGES[code].format(shown(mark.text)))


_Losses = list[tuple[Mark, str]]


def _unmatched(ours: _Losses, theirs: _Losses) -> _Losses:
    extra = Counter(mark.key for mark, _ in ours) - Counter(mark.key for mark, _ in theirs)
    return [loss for loss in ours if loss[0].key in extra]


def _operators(losses: _Losses) -> list[str]:
    return [mark.key for mark, _ in losses if mark.code == "symbol-lost"]


def _digit_groups(mark: Mark) -> tuple[str, ...]:
    parted = mark.code in ("decimal-lost", "digits-joined")
    return tuple(_SEPARATOR.split(mark.text)) if parted else ()


def _lost_in_numbers(before: str, after: str) -> Iterator[Mark]:
    numbers, remaining = Counter(_NUMBER.findall(before)), Counter(_NUMBER.findall(after))
    if not numbers:
        return
    new = {_SEPARATOR.sub("", number): number for number in remaining - numbers}
    for number in numbers - remaining:
        groups = _SEPARATOR.split(number)
        digits = "".join(groups)
        joined = digits in new and len(new[digits]) < len(number)
        if _EITHER_WAY.fullmatch(number):
            yield from _ambiguous(number, joined, remaining)
        elif joined and new[digits] not in (_GROUPING.sub("", number), _without_points(number)):
            yield from _joined(number)
        elif len(groups) == 2 and all(new.get(group) == group for group in groups if group):
            yield from _parted(number)
    for match in islice(_RUN_ON_DIGITS.finditer(before), _MOST_MARKS):
        folded = unicodedata.normalize("NFKC", match[0]).translate(_ONE_SPELLING).replace(" ", "")
        if folded in new.values():
            yield Mark("digits-joined", match[0], match[0])


def _without_points(number: str) -> str:
    """1.234,567 without its thousands point, which `_GROUPING` alone would read the other way."""
    return number.replace(".", "") if re.fullmatch(r"[\d.]+,\d+", number) else number


def _lost_signs(before: str, after: str) -> Iterator[Mark]:
    surviving = skeleton(after)
    # A step that adds letters may have spelt the sign out.
    if after.count("-") < before.count("-") and len(surviving) <= len(skeleton(before)):
        lost = Counter(_SIGN.findall(before)) - Counter(_SIGN.findall(after))
        for number in islice(lost, _MOST_MARKS):
            if skeleton(number) in surviving:
                yield Mark("sign-lost", "-" + skeleton(number), "-" + number.rstrip(".,"))


def _ambiguous(number: str, joined: bool, remaining: Counter[str]) -> Iterator[Mark]:
    """`1,500` and `1.500` are 1500 in one country and 1.5 in the next."""
    trimmed = number.rstrip("0").rstrip(",")
    as_decimal = trimmed in remaining or trimmed.replace(",", ".") in remaining
    if "." in number and (joined or set(number.split(".")) <= remaining.keys()):
        yield Mark("separator-assumed", number, number)
    elif joined:
        yield Mark("thousands-assumed", number, number)
    elif "," in number and as_decimal and number[-3:] not in remaining:
        yield Mark("separator-assumed", number, number)


def _joined(number: str) -> Iterator[Mark]:
    key = _GROUPING.sub("", number)
    if _DECIMAL.fullmatch(key):
        yield Mark("decimal-lost", key.strip("0"), number)
    elif not key.isdigit() and not _ONLY_GROUPED.fullmatch(key):
        # The parts of a date or a version may be set off by any one mark.
        groups = _SEPARATOR.split(key)
        yield Mark("digits-joined", "/".join(groups) if len(groups) > 2 else key, number)


def _parted(number: str) -> Iterator[Mark]:
    """Two groups of digits whose separator became a space."""
    if _DECIMAL.fullmatch(number):
        yield Mark("decimal-lost", number.strip("0"), number)
    elif "/" in number or ":" in number:
        yield Mark("notation-lost", number, number)


def _symbols(text: str) -> Iterator[Mark]:
    text = _HARMLESS.sub(" ", text)
    for quote in set(_OPENING_QUOTE.findall(text)):
        text = re.sub(rf"(?<!{_LETTER}){quote}", " ", text)
    for match in islice(_SYMBOLS.finditer(text), _MOST_MARKS):
        end = match.end()
        symbol = text[end - 1]
        code: str | None = f"{match.lastgroup}-lost"
        if match.lastgroup == "other":
            code = _CODE_BY_CATEGORY.get(unicodedata.category(symbol))
        word = text[max(0, end - 20) : end].split()[-1] + re.split(r"\s", text[end : end + 20])[0]
        if code:
            yield Mark(code, symbol, word)
