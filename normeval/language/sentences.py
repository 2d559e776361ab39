"""The sentence around a place in a text, and ways to try a pattern on it."""

import re
import unicodedata
from functools import cache

from normeval.base.compiling import compiled
from normeval.language.numbers import SPACES

_ODD_SPACES = SPACES.replace(" ", "")
# How far a rule looks to either side of a place. It keeps every rule linear.
REACH = 240
# A full stop after a lone letter or a title ends no sentence.
SENTENCE_END = r"""(?x) [\n!?。.] (?: (?<!\.)
    | (?<!\b\w\.) (?<!\b(?i:mr|dr|st|jr|vs)\.) (?<!\b(?i:mrs|inc)\.) (?=["”')]*\s|\Z) )
"""


def sentence_before(text: str, offset: int) -> str:
    return plainly(compiled(SENTENCE_END).split(text[max(offset - REACH, 0) : offset])[-1])


def sentence_after(text: str, offset: int) -> str:
    """The rest of the sentence, with its closing mark."""
    end = compiled(SENTENCE_END).search(text, offset, offset + REACH)
    return plainly(text[offset : end.end() if end else offset + REACH])


def plainly(text: str) -> str:
    """`text` with one kind of apostrophe, and with "not" written out."""
    return text.replace("’", "'").replace("an't", "annot").replace("n't", " not")


def with_plain_spaces(text: str) -> str:
    """No-break and thin spaces as plain ones. Between digits they stay, as they group thousands."""
    if text.isascii() or not any(map(text.__contains__, _ODD_SPACES)):
        return text
    return compiled(rf"[{_ODD_SPACES}](?:(?<!\d.)|(?!\d))").sub(" ", text)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    bare = compiled("[\u0300-\u036f]").sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


def rough_words(text: str) -> list[str]:
    """Nearly the words that steps would make of `text`, for a small part of their cost."""
    folded = without_accents(text).replace("'", "").casefold()
    return compiled("[a-z]+|[0-9]+" if folded.isascii() else r"[^\W\d_]+|\d+").findall(folded)


@cache
def _verbose(pattern: str, ending: str = "") -> re.Pattern[str]:
    return re.compile(f"(?ix)(?:{pattern}\n){ending}")


def ends_with(pattern: str, text: str, reach: int = 60) -> re.Match[str] | None:
    """As in `starts_with` and `holds`, the pattern is verbose and ignores case."""
    return _verbose(pattern, r"\Z").search(text, max(len(text) - reach, 0))


def starts_with(pattern: str, text: str) -> re.Match[str] | None:
    return _verbose(pattern).match(text)


def holds(pattern: str, text: str) -> re.Match[str] | None:
    return _verbose(pattern).search(text)
