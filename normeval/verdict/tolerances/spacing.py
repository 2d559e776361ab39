"""Words may run together or fall apart."""

from bisect import bisect_left
from itertools import accumulate

from normeval.language.words import STOP_WORDS
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match

# Text copied from a web page loses spaces and keeps footnote numbers: "wasOslo", "in 19761".
_SEAM = r"""(?x) (?<=[a-z])(?=[A-Z]) | (?<=\d)(?=[a-z]{2})(?!st|nd|rd|th)
    | (?=\d) (?: (?<=\b[a-z]{2}) | (?<=\b[a-z]{3}) | (?<=\b[a-z]{4}) | (?<=\b[a-z]{5}) )
"""
_NOTED_YEAR = r"""(?x)
    ( (?: \b(?:[Ii]n|since|during|until|year|from|to|and)
        | \b\d\d?(?:st|nd|rd|th)?, | \b[JFMASOND][a-z]{2,8} )
      [ ](?:1\d|20)\d\d ) [1-9]{1,3} (?= [.,;] (?!\d) | \Z )
"""
_SHORTEST_COMPOUND = 5
_MOST_WORDS = 12


def reread(raw: str, golds: list[tuple[str, str]]) -> str:
    """`raw` with its spaces restored, if a gold's word is there as part of a longer one."""
    for _, raw_gold in golds:
        for word in compiled(r"\b[A-Z\d]\w+").findall(raw_gold)[:_MOST_WORDS]:
            if _is_glued(word, raw):
                return compiled(_NOTED_YEAR).sub(r"\1", compiled(_SEAM).sub(" ", raw))
    return raw


def _is_glued(word: str, raw: str) -> bool:
    start = raw.find(word)
    while start >= 0:
        end = start + len(word)
        is_noted = len(word) == 4 and raw[start : end + 1].isdigit()
        if is_noted or any(compiled(_SEAM).match(raw, edge) for edge in (start, end)):
            return True
        start = raw.find(word, end)
    return False


def extend(match: Match) -> dict[int, str]:
    """The first run of whole words with the gold's letters: "star light" for "starlight"."""
    letters, words = "".join(match.words), match.prediction.words
    if len(letters) < _SHORTEST_COMPOUND or not letters.isalpha():
        return {}
    start = "".join(words).find(letters)
    if start < 0:
        return {}
    edges = list(accumulate(map(len, words), initial=0))
    first, end = bisect_left(edges, start), bisect_left(edges, start + len(letters))
    overhang = "".join(words[first:end])[len(letters) :]
    if edges[first] != start or (overhang and not _is_next_word(match, overhang)):
        return {}
    return dict.fromkeys(range(first, end), "") | {first: " ".join(match.words)}


def _is_next_word(match: Match, overhang: str) -> bool:
    """Where the space before a name was lost, so was the one after it: "byAnn Leein 1990"."""
    was_glued = match.prediction.raw != match.row.raw_prediction
    return was_glued and len(overhang) > 1 and (overhang in STOP_WORDS or len(match.words) > 1)
