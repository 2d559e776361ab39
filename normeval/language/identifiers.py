"""Where a text names something by marks and digits that are no quantity and no punctuation."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from normeval.base.compiling import compiled
from normeval.language.numbers import PERCENT_WORD
from normeval.language.numerals import ENGLISH_SCALES
from normeval.language.words import STOP_WORDS, VERSIONED_NOUNS, word_set

Kind = Literal["web", "mail", "file", "section", "variant", "letter", "citation_mark"]


class Identifier(NamedTuple):
    start: int
    end: int
    kind: Kind


# After these, and their plurals, a number names a part of a document or a version.
_LABELS = VERSIONED_NOUNS | word_set(
    "exhibit item schedule annex appendix appendices attachment amendment art para subsection "
    "subparagraph subclause part title regulation reg note form standard control requirement "
    "lemma corollary proposition definition example problem eq ch step no cfr c.f.r usc u.s.c "
    "far dfars asc asu ias ifrs iso iec ieee rfc rcw ors rev revision edition policy ¶"
)
# A quantity follows these as often: "go 2.5km", "3 x 4.5".
_SURE_LABELS = _LABELS - {"go", "x"}
_VERSION_ENDING = r"\.[x*](?!\w)|(?![ck]?m[23]\b|x)[A-Za-z]+\d|-(?:rc|alpha|beta|dev)"
_SUBDIVISION = r"(?:[ ]?\((?:\d{1,2}|[A-Za-z]{1,2}|[ivx]{1,5})\))"
_SUBDIVIDED = r"\((?:(?<=\d.)|(?<=\d[A-Za-z ].))\w{1,5}\)"
_QUANTITY = rf"[ ]?(?:%|(?:{PERCENT_WORD}|{'|'.join(ENGLISH_SCALES)})\b)"
_SECTION = rf"\d++[A-Za-z]?+(?:[.-]\d++[A-Za-z]?+)*+{_SUBDIVISION}*+(?!\w|,\d{{3}}|{_QUANTITY})"
_NEXT_SECTION = rf"(?:,? (?:and|or|to|through|&) |, ?| ?[-–] ?)({_SECTION})"
_LABEL = r"(?:(?<![\w.])([A-Za-z][A-Za-z.]*?)\.?|([§¶]))[ \xa0-]?\Z"
_LONGEST_LABEL = 16

_EXTENSION = r"(?:py|txt|csv|json|ya?ml|md|pdf|docx?|xlsx?|html|xml|java|cpp|sh|png|jpg)\b"
_ADDRESS_CLUE = r"[@/.](?:(?<=\w@)\w|(?<=://)|(?<=[a-zA-Z]{2}/)(?:(?<=\....)|(?<=\.....))"
_ADDRESS_CLUE += rf"|(?<=www\.)|(?<=\w\.){_EXTENSION})"
_ADDRESS = rf"""(?xa)
    (?P<mail> [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)++ )
  | (?P<web> (?: [A-Za-z]++:// | www\. | [\w-]++ (?:\.[\w-]++)++ (?<=[A-Za-z]{{2}}) / )
             (?: [^\s<>"`*()\[\]\x80-\U0010ffff] | \([^\s()]*+\) | (?u:\w) )*+ )
  | (?P<file> (?=[A-Za-z\d.]*+[-/_]) [\w./-]{{1,100}} \.{_EXTENSION} )
"""
_LONGEST_HOST = 100
# A change to a gene or protein, in which a star is the stop codon: p.R117*, c.*5A>G.
_VARIANT = r"\*(?:(?<=\bc\.\*)(?=\d)|(?<=\d\*)(?![\w*]))"
_STARRED = r"[A-Za-z]\d++\Z"
_OPEN_EMPHASIS = r"(?<![\w*.])\*{1,3}+[^\s*][^*\n]*+\Z"
_LONGEST_EMPHASIS = 200
# No article has a capital between a word and a word in lower case: botulinum A toxin.
_LETTER = r"A(?<=[^\W\d]{2} A)(?= [a-z])"

_SOURCES = r"[1-9]\d?(?:[ ]?[-–,][ ]?[1-9]\d?)*+"
_MARK = rf"""(?x)
    \[ (?: \^\d++\^? | \[ [1-9]\d? \]
         | (?i:(?:doc|document|source|passage|ref|cite|citation)[ :]{{0,2}})? {_SOURCES} ) \]
       (?: \(https?://[^\s()]*+\) (?![ ]?\w) | (?!\() )
  | <sup> \[? {_SOURCES} \]? </sup>
  | 【 \d++ (?::\d++)? (?:† [^【】\n]*+)? 】
"""
_RAISED_DIGITS = "¹²³⁴⁵⁶⁷⁸⁹"
# Only after a clause's closing mark is a raised digit surely no power. "In.²" is a unit.
_FOOTNOTE = rf"""(?x) [{_RAISED_DIGITS}] (?: (?<=\w{{4}}[.,;”"].) | (?<=\w{{4}}[.,][”"].) )
    [⁰{_RAISED_DIGITS}]?+ (?: ,?[{_RAISED_DIGITS}]⁰?+ )*+ (?![\w/⁄⁺⁻])
"""
_BEFORE_LIST = STOP_WORDS | word_set(
    "answer interval range domain list array vector set matrix shape index indices output result "
    "returns gives prints equals get be becomes than not between over"
)


def find_identifiers(text: str) -> list[Identifier]:
    """Addresses, section and version numbers, variants and letters, in order and apart.

    Of `Rule 12(a)` the span is `12(a)`. A bare `Rule 12` has none, as no step can damage it.
    """
    return _apart([*find_addresses(text), *find_labels(text)])


def find_labels(text: str) -> list[Identifier]:
    """The identifiers that are no addresses."""
    return _apart([*_sections(text), *_stars(text), *_letters(text)])


def _apart(found: list[Identifier]) -> list[Identifier]:
    apart: list[Identifier] = []
    for identifier in sorted(found):
        if not apart or identifier.start >= apart[-1].end:
            apart.append(identifier)
    return apart


def find_citation_marks(text: str) -> list[Identifier]:
    """Marks that point to a source, as in `Milan [1][2]` or `Milan.²`, with any space ahead.

    Brackets that may be the answer are none: `The answer is [3]`, `the interval [1, 4]`, `a[1]`.
    """
    marks = _marks_in_brackets(text)
    if not has_raised_digit(text):
        return marks
    footnotes = compiled(_FOOTNOTE).finditer(text)
    return _apart([*marks, *(Identifier(*each.span(), "citation_mark") for each in footnotes)])


def has_raised_digit(text: str) -> bool:
    return not text.isascii() and any(map(text.__contains__, _RAISED_DIGITS))


def _marks_in_brackets(text: str) -> list[Identifier]:
    marks: list[Identifier] = []
    if not ("[" in text or "【" in text or ("<" in text and "<sup>" in text)):
        return marks
    for mark in compiled(_MARK).finditer(text):
        start = mark.start() - (text[mark.start() - 1 : mark.start()] == " ")
        follows_mark = bool(marks) and text[marks[-1].end : start + 1][:-1] in ("", ",")
        is_never_a_list = "^" in mark[0] or (start > 0 and "【" in mark[0])
        if follows_mark or is_never_a_list or _follows_claim(text, mark):
            marks.append(Identifier(start, mark.end(), "citation_mark"))
    return marks


def _follows_claim(text: str, mark: re.Match[str]) -> bool:
    before = text[max(mark.start() - 30, 0) : mark.start()]
    claim = compiled(r"(\w++)([%)\"”*]*+[.。]?[\"”*]*+)( ?)\Z").search(before)
    if not claim:
        return False
    word, closing, space = claim.groups()
    if closing.strip("*)"):
        return True
    is_subscripted = not space and word.isascii() and not (word.istitle() and len(word) > 2)
    is_variable = len(word) == 1 and word.isascii() and word.isalpha()
    return not (is_subscripted or is_variable or word.lower() in _BEFORE_LIST)


def find_addresses(text: str) -> Iterator[Identifier]:
    """Addresses of mail and the web, and names of files that have marks in them."""
    if not ("/" in text or "@" in text or "www." in text or _has_extension(text)):
        return
    done = 0
    while clue := compiled(_ADDRESS_CLUE).search(text, done):
        before = text[max(clue.start() - _LONGEST_HOST, done) : clue.start()]
        head = compiled(r"(?a)(?:/?:)?[\w./+-]*+").match(before[::-1])
        assert head
        address = compiled(_ADDRESS).match(text, clue.start() - head.end())
        done = max(clue.end(), address.end() if address else 0)
        if address:
            end = address.start() + len(address[0].rstrip(".,;:!?'"))
            yield Identifier(address.start(), end, cast(Kind, address.lastgroup))


def _has_extension(text: str) -> bool:
    return bool(compiled(rf"\.{_EXTENSION}").search(text))


def _sections(text: str) -> Iterator[Identifier]:
    has_point = compiled(r"\.(?<=\w\.)\d").search(text)
    if not (has_point or ("(" in text and compiled(_SUBDIVIDED).search(text))):
        return
    done = 0
    for digits in compiled("[0-9][0-9.,]*+").finditer(text):
        number = compiled(_SECTION).match(text, digits.start()) if digits.start() >= done else None
        if not number:
            continue
        done = number.end()
        if not _is_section(text, number):
            continue
        spans = [number.span()]
        while more := compiled(_NEXT_SECTION).match(text, spans[-1][1]):
            spans.append(more.span(1))
        done = spans[-1][1]
        for start, end in spans:
            if "." in text[start:end] or "(" in text[start:end]:
                yield Identifier(start, end, "section")


def _is_section(text: str, number: re.Match[str]) -> bool:
    if compiled(r"(?:[\d.]++|\d{3}[ ])\([a-z]\)").match(number[0]):  # 501(c)(3) needs no label.
        return True
    return _follows_one_of(_SURE_LABELS, text, number.start())


def is_version(text: str, start: int, end: int) -> bool:
    """Whether the decimal there may be a name, as in `Python 3.10` or `2.10rc1`."""
    if compiled(_VERSION_ENDING).match(text, end):
        return True
    return "," not in text[start:end] and _follows_one_of(_LABELS, text, start)


def _follows_one_of(labels: frozenset[str], text: str, start: int) -> bool:
    label = compiled(_LABEL).search(text[max(start - _LONGEST_LABEL, 0) : start])
    word = (label[1] or label[2]).lower() if label else ""
    return word in labels or word.removesuffix("s") in labels


def _stars(text: str) -> Iterator[Identifier]:
    for star in compiled(_VARIANT).finditer(text) if "*" in text else ():
        if text[star.start() - 1] == ".":
            yield Identifier(star.start() - 2, star.end(), "variant")
        elif _ends_name(text, star.start()):
            yield Identifier(star.start(), star.end(), "variant")


def _ends_name(text: str, star: int) -> bool:
    """Whether the star follows a name such as R117 or CYP2D6, and closes no emphasis."""
    start = max(star - _LONGEST_EMPHASIS, 0)
    is_named = compiled(_STARRED).search(text, start, star)
    return bool(is_named) and not compiled(_OPEN_EMPHASIS).search(text, start, star)


def _letters(text: str) -> Iterator[Identifier]:
    for letter in compiled(_LETTER).finditer(text) if " A " in text else ():
        yield Identifier(*letter.span(), "letter")
