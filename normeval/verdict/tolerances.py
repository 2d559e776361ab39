"""Which words of a prediction stand for words of a gold, given what the rule tolerates."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import accumulate

from normeval.steps.compiling import compiled
from normeval.verdict.words import STOP_WORDS, Prediction

# From a position in the prediction to the gold's word or words that it stands for.
Matches = dict[int, str]

# Text copied from a web page loses spaces and keeps footnote numbers: "wasOslo1", "in 19761".
_SEAM = r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{2})(?=\d)|(?<=\d)(?=[a-z]{2})(?!st|nd|rd|th)"
_NOTED_YEAR = r"""(?x)
    ( (?: \b(?:[Ii]n|since|until|year|from|to|and)
        | \b\d\d?(?:st|nd|rd|th)?, | \b[JFMASOND][a-z]{2,8} )
      [ ](?:1\d|20)\d\d ) [1-9]{1,3} (?= [.,;] (?!\d) | \Z )
"""
_NOTED_WORD = r"(?<=[A-Za-z]{3})[1-9]{1,3}(?=[.,;](?!\d)|\Z)"
_SHORTEST_COMPOUND = 5


def parted(raw: str) -> str:
    """`raw` with spaces where they seem to have been lost, and without footnote numbers."""
    spaced = compiled(_SEAM).sub(" ", compiled(_NOTED_WORD).sub("", raw))
    return compiled(_NOTED_YEAR).sub(r"\1", spaced)


def matched_words(matches: Matches) -> set[str]:
    return {word for words in set(matches.values()) for word in words.split()}


def align(prediction: Prediction, gold: list[str], tolerate: Collection[str]) -> Matches:
    matches = {n: word for word in dict.fromkeys(gold) for n in prediction.find(word)}
    # A word that the gold has in the very same form stands for itself.
    same_form = set(gold)
    matches |= {n: prediction.words[n] for n in matches if prediction.words[n] in same_form}
    if "initials" in tolerate and len(gold) > 1:
        matches |= _shortened_names(prediction, gold, matches)
    if "spacing" in tolerate and not same_form.issubset(matches.values()):
        matches |= _spaced_otherwise(prediction, gold)
    return matches


def _shortened_names(prediction: Prediction, gold: list[str], matches: Matches) -> Matches:
    """What precedes the gold's last word and is short, or long, for its given names."""
    initials = "".join(word[0] for word in gold[:-1])
    found = {}
    for position in (n - 1 for n, word in matches.items() if word == gold[-1]):
        word = prediction.word_at(position)
        if not word.isalpha() or position in matches or word in STOP_WORDS:
            continue
        own_initials = prediction.word_at(position - 1)[:1] + word[0]
        if word in (initials, initials[0]) or gold[0] == own_initials or word[:3] == gold[0][:3]:
            found[position] = gold[0]
    return found


def _spaced_otherwise(prediction: Prediction, gold: list[str]) -> Matches:
    """The first run of whole words with the gold's letters: "star light" for "starlight"."""
    letters = "".join(gold)
    if len(letters) < _SHORTEST_COMPOUND or not letters.isalpha():
        return {}
    start = prediction.unspaced.find(letters)
    if start < 0:
        return {}
    edges = list(accumulate(map(len, prediction.words), initial=0))
    first, end = bisect_left(edges, start), bisect_left(edges, start + len(letters))
    if (edges[first], edges[end]) != (start, start + len(letters)):
        return {}
    return dict.fromkeys(range(first, end), "") | {first: " ".join(gold)}


def without_unused_initials(gold: list[str], matches: Matches) -> list[str]:
    """A single letter before the gold's last word need not be predicted."""
    found = matched_words(matches)
    return [*(w for w in gold[:-1] if len(w) > 1 or not w.isalpha() or w in found), *gold[-1:]]
