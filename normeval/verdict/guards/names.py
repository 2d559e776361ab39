"""Part of a name does not count where it belongs to another name."""

from collections.abc import Collection, Iterator

from normeval.language.opposites import is_synonym
from normeval.language.places import is_region
from normeval.language.words import STOP_WORDS
from normeval.language.words_of_kinds import KINDS, QUALIFIERS, TITLES
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match, without_stop_words
from normeval.verdict.written import rough_words

_LONGEST_NAME = 40
_NAME_GAPS = (" ", " of ", " of the ")


def refuses(match: Match) -> Collection[int]:
    if not match.missing or len(match.content) > _LONGEST_NAME:
        return ()
    content, prediction = match.content, match.prediction
    found = match.found.intersection(content)
    if found <= KINDS or not found.issuperset(_telling_words(match)) or _is_namesake(match):
        return match.places
    # In an answer no longer than the gold, capitals are no guide and every word is of the name.
    words = prediction.words
    is_bare = len(words) <= 3 * len(content) and len(without_stop_words(words)) <= len(content)
    refused = set() if is_bare else _in_lower_case(match, found)
    order = {word: place for place, word in enumerate(content)}
    paired: set[str] = set()
    for position, word in match.places.items():
        if word not in order:
            continue
        for side in (-1, 1):
            place, beside = order[word] + side, match.places.get(position + side, word)
            if beside != word and beside in order:
                paired.add(word)
            elif 0 <= place < len(content) and content[place] not in found:
                rival = _rival(match, position, side, is_bare)
                if rival and not _may_stand_for(rival, content[place]):
                    refused.add(word)
    # Two of the gold's words side by side outweigh a rival: a middle name was left out.
    refused -= paired
    return [position for position, word in match.places.items() if word in refused]


def _telling_words(match: Match) -> Iterator[str]:
    """Words without which a name is another's: West Virginia, vitamin C. In "5 m", m is a unit."""
    gold = match.words
    if gold[0] in QUALIFIERS:
        yield gold[0]
    if len(gold) > 1 and len(gold[-1]) == 1 and not gold[-2][-1].isdigit():
        yield gold[-1]


def _in_lower_case(match: Match, found: set[str]) -> set[str]:
    """Words of a name that never have a capital, in a text that uses capitals."""
    prediction = match.prediction
    if prediction.raw.islower():
        return set()
    capitalized = rough_words(" ".join(compiled(r"\b[^\Wa-z\d]\S*").findall(match.raw_gold)))
    written = prediction.written
    return {
        word
        for word in found.intersection(capitalized)
        if written.starts(word) and all(written.text[n].islower() for n in written.starts(word))
    }


def _rival(match: Match, position: int, side: int, is_bare: bool) -> str:
    """The word on one side of a match that makes a name with it, unless the gold has that too."""
    prediction = match.prediction
    beside = position + side * (2 if prediction.word_at(position + side) == "of" else 1)
    word = prediction.word_at(beside)
    if not word or word in STOP_WORDS or beside in match.places:
        return ""
    if is_bare:
        return word
    gap = prediction.between(*sorted((position, beside)))
    is_after_initial = gap == ". " and len(prediction.words[min(position, beside)]) == 1
    is_address = gap == ", " and is_region(match.raw_gold.partition(", ")[2])
    if is_after_initial or is_address:
        gap = " "
    is_one_name = gap == "-" or (gap in _NAME_GAPS and prediction.is_capitalized(beside))
    return word if is_one_name and prediction.is_capitalized(position) else ""


def _may_stand_for(rival: str, word: str) -> bool:
    """An initial or a title may stand for a given name, and a synonym for a word."""
    is_initial = rival[0] == word[0] and min(len(rival), len(word)) == 1
    return is_initial or (rival in TITLES and word not in KINDS) or is_synonym(rival, word)


def _is_namesake(match: Match) -> bool:
    """Whether the whole name is written with another ending, or with other initials inside it."""
    content, words = match.content, match.prediction.words
    if len(content) < 3 or match.missing not in ([content[-1]], [content[1]]):
        return False
    if match.missing == [content[-1]]:
        ends = [mention[-1] for mention in match.mentions if len(mention) > 1]
        is_bare = len(words) <= len(content)
        # An initial may stand before the other last name.
        ends = [end + (len(match.prediction.word_at(end + 1)) == 1) for end in ends]
        return bool(ends) and all(_rival(match, end, 1, is_bare) for end in ends)
    middles = {
        words[position + 1]
        for position in match.prediction.positions(content[0])
        if match.prediction.word_at(position + 2) == content[2]
    }
    is_initials = min(map(len, [content[1], *middles])) <= 2
    return bool(middles) and is_initials and all(word[0] != content[1][0] for word in middles)
