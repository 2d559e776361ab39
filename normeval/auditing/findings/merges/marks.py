"""Marks that carry meaning, the one spelling in which they are compared, and lost symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from normeval.auditing.findings.edits import skeleton
from normeval.language.currencies import CURRENCY_SIGN

# Past this many marks of a kind, the rest of a text is not read.
MOST_MARKS = 500

# Folding a dash or a width loses nothing.
_ONE_SPELLING = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑‒‘’′“”″⁄", "-----'''\"\"\"/"
)

_LETTER = r"[^\W\d_]"
_VARIABLE = "[a-zα-ω]"
_LONE = rf"(?<![\w.'-]){_VARIABLE}"
_OPENING = r"(?<![^\s(`\"'])"
_OPERAND = rf"(?:{_LETTER}(?![\w'-])|\d)"
# But not as in "T- and B-cells".
_ENDS_WORD = r"(?![\w-]|\ (?:and|or|to)\ \w{1,20}-)"
# Where a point does not end an abbreviation.
_AFTER_A_NAME = r"(?:(?<=\w\w[a-z])|(?<=\b[a-z]{2})(?<!ph|st|dr|m[rst]|ll|ed|lt|no))"
# Each branch ends on the mark itself. What follows the mark is only looked at.
_SYMBOLS = re.compile(
    rf"""
    (?P<symbol>
        (?<=[\w+)])\+ | (?<=[\d)]\ )\+ | \+(?![\d.]|{CURRENCY_SIGN})  # C++, 2 + 2, but not +3
      | (?<={_LETTER})\#(?!\d) | [♯♭]                         # F#
      | (?<![\w-])(?:[a-z]{{1,2}}|[abc]{{3}})-{_ENDS_WORD}    # O-, BBB-
      | (?<![\w-])[a-z]{{1,5}}\d{{1,3}}[a-z]{{0,2}}-{_ENDS_WORD}  # CD45RA-
      | -(?=/[-+]) | (?<=[-+]/)- | (?<=\()-(?=\)-)            # -/-, (-)-menthol
      | (?<!-)[<>](?==?\ ?(?:[-.]|{CURRENCY_SIGN})?\d) | (?<=[<>!=])=  # >30, <=
      | (?:(?<=[\w)])|(?<=[\w)]\ ))(?:[<>=^]|!(?==))(?=[<>=]*\ ?[-\w(])  # x = y, 2^n
      | (?:{_LONE}|\d|\))\ ?(?:[*|]|(?<=\D)%|&(?=&))(?=[*&|]?\ ?(?:{_OPERAND}|\())  # a*b
      | {_LONE}\ ?[-/](?=\ ?{_LETTER}(?![\w'-]|\.\w))         # x-y, m/s
      | {_LONE}(?<=[nxy])\ ?[-/](?=\ ?\d(?!\d))               # n-1
      | {_LONE}(?:\*(?![\w*])|--(?!\w))                       # A*, i--
      | (?:(?<=\d)|(?<=\bc\.))\*(?!\*) | (?<=[a-z])\*(?=\d)   # p.R117*, HLA-B*57
      | (?<![\w)-])-(?={_VARIABLE}(?![\w']|\.\w)|\(\w)        # -x, -(x+y)
    )
  | (?P<qualifier>
        [%‰°] | [~≈](?=\ ?{CURRENCY_SIGN}?\d)
      | \$(?=\ ?[-(]?\.?\d) | (?<=\d)\$ | (?<=\d\ )\$
      | (?<!['"\d])\d+(?:'(?!s\b|\d{{3}})|") | (?<=\d')'  # 6', but not 1'000
    )
  | (?P<notation>
        (?<=[a-z])[(\[](?=\w{{0,3}}[,)\]])(?!e?s\))           # print(), a[0]
      | (?<=\w)[_@\\](?=\w) | (?<=\w):(?=:\w|\\) | (?<=\w)-(?=>\w)
      | {_OPENING}(?:\.(?=\d?[a-z])|-(?=-{_LETTER}))          # .NET, --force
      | (?<!\w)\.(?=\.?/)                                   # ../src
      | {_OPENING}[$!&~@\#\\](?={_LETTER}\w*(?![\w$]))       # $PATH, @user
      | {_OPENING}(?:~(?=/)|/(?=\.?{_LETTER})|\*(?=\.\w)) | (?<=\w)/(?!\S)  # ~/, /usr, *.c, src/
      | \.(?=[\w.]{{1,40}}@) | \bp\.[a-z]{{1,3}}\d+[?=]     # a.b@c.org, p.Met1?
      | {_AFTER_A_NAME}\.(?!com|the)(?=[a-z]{{1,4}}\b)        # README.md
      | <(?=/?[a-z]\w{{0,5}}>) | \|(?=[-+\w]{{1,9}}\|)        # <div>, |x|
      | {_LONE}(?:(?<![dlno])'(?!{_LETTER})|'(?=-)|\ ?&(?=\ ?{_OPERAND}))  # f'(x), R&D
      | (?<![\w.])\d\d?\ -(?=\ \d\d?(?!\d))                   # 5 - 3
      | (?<![\w.,-])(?:[1-9]\d{{0,2}}(?:,\d{{3}})*|\d+\.\d+)-{_ENDS_WORD}(?!\ ?\d)  # 1,200-
      | (?:(?<![\w.,])(?:\d|1[0-2]|[kmnrx])|^\d{{2,3}})!(?![\w=]) | (?<=[-+]\w\))!  # 5!, (n-1)!
      | (?<=\d!)!(?!!) | (?<=\b[a-z]')' | (?<=\.\d\d\d\.\.)\.    # 7!!, y'', 0.333...
      | {_OPENING}\*(?=\*?{_LETTER}\w*\b(?![^*]{{0,200}}\*))  # *args
      | {_OPENING}_(?=[a-z](?!.{{0,200}}_\b))                 # _private
    )
  | (?P<lower_case>
        {_LONE}-(?=\d(?!\d))                                  # t-1
      | (?<!\w)_(?=_\w{{1,40}}__)                             # __init__
      | {_OPENING}-(?=[a-z]{{1,4}}\b)                         # -rf
      | {_AFTER_A_NAME}\.(?=[a-z])                            # os.environ
    )
  | (?P<other> [^\x00-\x7f\w\s] )
    """,
    re.VERBOSE,
)
# Abbreviations, and Markdown or LaTeX around an answer, that look like operators.
_HARMLESS = re.compile(r"(?<![\w/&-])(?:n/a|i/o|w/o|a/c|c/o)(?![\w/&-])|^> (?!\d)")
_WRAPPED = re.compile(r"(?<![\w*$])(\*\*?|\$\$?)(?=[^\s*$])([^*$]{1,200})(?<!\s)\1(?![\w*$])")
_OPENING_QUOTE = re.compile(r"""(?<![\w'])["']""")
_CODE_BY_CATEGORY = {"Sm": "symbol-lost", "Sc": "qualifier-lost"}


class MeaningfulMark(NamedTuple):
    """Two marks with one `key` mean the same. `text` is how it was written."""

    code: str
    key: str
    text: str
    # With a capital, the same shape is a name: t-1 is a difference, but T-1 is not.
    needs_lower_case: bool = False


def in_one_spelling(text: str) -> str:
    """Vowel signs and accents go too, as `re` would take a word to end at them."""
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M")
    return text.translate(_ONE_SPELLING).casefold()


def lost_symbols(before: str, after: str) -> list[MeaningfulMark]:
    """Those that went with the word they stood by are left to the check for dropped words."""
    fewer = Counter(before) - Counter(after)
    if all(char.isalnum() or char.isspace() for char in fewer):
        return []
    surviving = skeleton(after)
    marks = [m for m in _symbols(before) if m.key in fewer and skeleton(m.text) in surviving]
    # The same character may have gone from another place, as a hyphen may beside O-.
    kept = Counter(mark.key for mark in _symbols(after)) if marks else Counter()
    gone = Counter(mark.key for mark in marks) - kept
    return [mark for mark in marks if mark.key in gone]


def _symbols(text: str) -> Iterator[MeaningfulMark]:
    text = _HARMLESS.sub(" ", _WRAPPED.sub(r"\2", text))
    if "``" in text or "` `" in text:  # Quotes as TeX and the Penn Treebank write them.
        text = text.replace("''", " ")
    for quote in set(_OPENING_QUOTE.findall(text)):
        text = re.sub(rf"(?<!{_LETTER}){quote}|{quote}(?![\w(])", " ", text)
    for match in islice(_SYMBOLS.finditer(text), MOST_MARKS):
        end = match.end()
        symbol = text[end - 1]
        needs_lower_case = match.lastgroup == "lower_case"
        code: str | None = "notation-lost" if needs_lower_case else f"{match.lastgroup}-lost"
        if match.lastgroup == "other":
            code = _CODE_BY_CATEGORY.get(unicodedata.category(symbol))
        word = text[max(0, end - 20) : end].split()[-1] + re.split(r"\s", text[end : end + 20])[0]
        if code:
            yield MeaningfulMark(code, symbol, word, needs_lower_case)
