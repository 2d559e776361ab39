"""Given names may be initials or short forms, and middle initials may be left out."""

from normeval.lexicon.given_names import is_same_given_name
from normeval.lexicon.words import LETTERED_NOUNS, STOP_WORDS
from normeval.verdict.match import Match


def extend(match: Match) -> dict[int, str]:
    """What precedes the gold's last word and is short, or long, for its given names."""
    *given, last = match.words
    if not given or last not in match.found:
        return {}
    prediction = match.prediction
    initials = "".join(word[0] for word in given)
    places = {}
    for position in (n - 1 for n, word in match.places.items() if word == last):
        word, earlier = prediction.word_at(position), prediction.word_at(position - 1)
        if not word.isalpha() or position in match.places or word in STOP_WORDS:
            continue
        if word in (initials, initials[0]) or given[0] in (earlier[:1] + word[0], word[0]):
            places[position] = given[0]
        for name in given[:4]:
            if name in match.missing and is_same_given_name(word, name):
                places[position] = name
    return places


def excuse(match: Match) -> set[str]:
    """A single letter before the gold's last word, unless it is a label as in "type b cell"."""
    words = match.words
    if any(
        match.prediction.word_at(n + 2) == words[-1] for n in match.prediction.positions(words[0])
    ):
        # The prediction has a middle name of its own, which the `names` guard compares.
        return set()
    return {
        word
        for before, word in zip(["", *words], words[:-1], strict=False)
        if len(word) == 1 and word.isalpha() and before not in LETTERED_NOUNS
    } - {*match.found, words[-1]}
