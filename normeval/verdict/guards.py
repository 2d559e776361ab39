"""Guards: why a prediction that shares enough of a gold's words may still be wrong."""

from collections.abc import Iterator

from normeval.steps.locales import word_set
from normeval.verdict.numbers import find_dates, find_quantities
from normeval.verdict.tolerances import Matches, matched_words
from normeval.verdict.words import (
    STOP_WORDS,
    Prediction,
    capitalized_words,
    without_stop_words,
)

_QUALIFIERS = word_set("north south east west northern southern eastern western new")
# Words that say what kind of thing a name stands for, but not which.
_KINDS = _QUALIFIERS | word_set(
    "river lake sea ocean bay gulf island islands mount mountain mountains valley desert "
    "city town county state states province republic kingdom empire united national "
    "great street road park bridge stadium airport "
    "university college school church company party club team band league cup "
    "king queen prince princess emperor president saint st sir lord dr mr mrs war battle treaty act"
)
_NEGATIONS = word_set("not never neither nor cannot")
_EXCLUSIONS = {
    *["except", "rather than", "other than", "instead of"],
    *["anywhere but", "anything but", "anyone but", "anybody but"],
}
_LONGEST_GAP = 3


def has_numbers_of(gold: str, prediction: Prediction) -> bool:
    """Whether each number of the gold is there, with no other unit or bound, and each date."""
    for number, forms in find_quantities(gold, "number_forms" in prediction.tolerate).items():
        stated = prediction.quantities.get(number, ())
        if not any(_agree(form, other) for form in forms for other in stated):
            return False
    dates = (date for date in find_dates(gold) if date.month)
    return all(date in prediction.dates for date in dates)


def _agree(first: tuple[str, str], second: tuple[str, str]) -> bool:
    return all(a == b or not (a and b) for a, b in zip(first, second, strict=True))


def in_other_names(
    prediction: Prediction, gold: list[str], raw_gold: str, matches: Matches
) -> set[int]:
    """Where only part of the gold is there, the matches that belong to something else."""
    content = without_stop_words(gold)
    found = matched_words(matches).intersection(content)
    if found.issuperset(content):
        return set()
    if found <= _KINDS or not found.issuperset(_telling_words(gold)):
        return set(matches)
    # In an answer no longer than the gold, capitals are no guide and every word is of the name.
    is_bare = prediction.content_length <= len(content)
    refused = set() if is_bare else capitalized_words(raw_gold) & prediction.lower_case_words
    places = {word: place for place, word in enumerate(content)}
    paired: set[str] = set()
    for position, word in matches.items():
        if word not in places:
            continue
        for side in (-1, 1):
            place = places[word] + side
            if matches.get(position + side, word) != word and matches[position + side] in places:
                paired.add(word)
            elif 0 <= place < len(content) and content[place] not in found:
                rival = _rival(prediction, position, side, matches, is_bare)
                # A given name may be a nickname, as Jimmy is for James.
                if rival and (rival[0] != content[place][0] or place == len(content) - 1):
                    refused.add(word)
    # Two of the gold's words side by side outweigh a rival: a middle name was left out.
    refused -= paired
    return {position for position, word in matches.items() if word in refused}


def _telling_words(gold: list[str]) -> Iterator[str]:
    """Words without which a name is another's: West Virginia, vitamin C. In "5 m", m is a unit."""
    if gold[0] in _QUALIFIERS:
        yield gold[0]
    if len(gold) > 1 and len(gold[-1]) == 1 and not gold[-2][-1].isdigit():
        yield gold[-1]


def _rival(
    prediction: Prediction, position: int, side: int, matches: Matches, is_bare: bool
) -> str:
    """The word on one side of a match that makes a name with it, unless the gold has that too."""
    beside = position + side * (2 if prediction.word_at(position + side) == "of" else 1)
    word = prediction.word_at(beside)
    if word in STOP_WORDS or beside in matches:
        return ""
    pair = (prediction.words[position], word)[::side]
    return word if is_bare or pair in prediction.name_pairs else ""


def negated(prediction: Prediction, gold: list[str], matches: Matches) -> set[int]:
    """The matches that the prediction denies or, if it lacks the gold's own "not", all."""
    if not _NEGATIONS.isdisjoint(gold):
        return set() if any(map(prediction.find, (*_NEGATIONS, "no"))) else set(matches)
    denied: set[int] = set()
    for position in sorted(matches):
        for before in range(position - 1, position - 1 - _LONGEST_GAP, -1):
            word = prediction.word_at(before)
            phrases = (word, f"{prediction.word_at(before - 1)} {word}")
            denies = word in _NEGATIONS or not _EXCLUSIONS.isdisjoint(phrases)
            if before in denied or (denies and before not in matches):
                denied.add(position)
            # These start a new clause: "it is not, it is Oslo".
            if word not in STOP_WORDS or word in ("and", "it", "is", "was"):
                break
    return denied
