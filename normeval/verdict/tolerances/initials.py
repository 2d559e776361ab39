"""Given names may be initials or short forms, and middle names may be left out."""

from normeval.language.given_names import is_same_given_name
from normeval.language.words import LETTERED_NOUNS, STOP_WORDS
from normeval.language.words_of_kinds import KINDS
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match

_FULL_NAME = r"(?!The )(?:[^\Wa-z\d][^\W\d]*\.? ){2,3}[^\Wa-z\d][^\W\d]+"


def extend(match: Match) -> dict[int, str]:
    """What precedes the gold's last word and is short, or long, for its given names."""
    *given, last = match.words
    prediction = match.prediction
    is_common_noun = match.raw_gold.islower() and not prediction.raw.islower()
    if not given or last not in match.found or is_common_noun:
        return {}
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
    """Initials before the gold's last word, and the middle names of a name."""
    words, prediction = match.words, match.prediction
    if any(prediction.word_at(n + 2) == words[-1] for n in prediction.positions(words[0])):
        # The prediction has a middle name of its own, which the `names` guard compares.
        return set()
    # In "type b cell" the letter is a label.
    excused = {
        word
        for before, word in zip(["", *words], words[:-1], strict=False)
        if len(word) == 1 and word.isalpha() and before not in LETTERED_NOUNS
    }
    is_name = 3 <= len(words) <= 4 and compiled(_FULL_NAME).fullmatch(match.raw_gold)
    if is_name and words[-1] in match.found and KINDS.isdisjoint(words):
        excused.update(words[1:-1])
    return excused - {*match.found, words[-1]}
