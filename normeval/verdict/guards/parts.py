"""Guards for a prediction that has part of the gold, but not the part that matters."""

from collections.abc import Collection, Iterator
from itertools import product

from normeval.base.compiling import compiled
from normeval.language.answer import Answer
from normeval.language.names import COMPANY_FORMS, KINDS, QUALIFIERS, TITLES
from normeval.language.opposites import is_synonym
from normeval.language.places import is_region
from normeval.language.sentences import rough_words
from normeval.language.words import STOP_WORDS
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match, without_stop_words
from normeval.verdict.tolerances.words import forms_of

# --- lists: a gold that is a list of short items needs each of them.

_LONGEST_ITEM = 3


def _partial_list(match: Match) -> Collection[int]:
    if not match.missing or "or" in match.words:
        return ()
    content, missing = set(match.content), set(match.missing)
    items = [content.intersection(rough_words(item)) for item in _gold_items(match.gold_answer)]
    if any(len(words) > _LONGEST_ITEM for words in items):
        return ()
    is_lacking = any(words <= missing and words - match.question_words for words in items)
    return match.places if is_lacking else ()


def _gold_items(answer: Answer) -> list[str]:
    """The items of a gold that is a list. Any other gold has none."""
    gold, items = answer.text, answer.items
    if len(items) < 2:
        return []
    if " and " in gold or " & " in gold or ";" in gold:
        return items
    # With commas alone, capitalized items are as often one place, or a name and its title.
    is_place = is_region(gold.rpartition(", ")[2]) and not is_region(items[0])
    is_titled_name = len(items) == 2 and not gold.islower()
    return [] if ", " not in gold or is_place or is_titled_name else items


LISTS_GUARD = Guard(
    name="lists",
    description="A prediction that lacks an item of a gold that is a list.",
    example=("Spain and France", "Spain and Portugal"),
    reason="partial_list",
    revision=2,
    refuses=_partial_list,
)


# --- names: part of a name does not count where it belongs to another name.

_LONGEST_NAME = 40
_NAME_GAPS = (" ", " of ", " of the ")


def _other_name(match: Match) -> Collection[int]:
    if _is_other_company(match):
        return match.places
    # A trade mark has no other forms: Zentra is not Zentrum™.
    if "™" in match.raw_gold or "®" in match.raw_gold:
        words = match.prediction.words
        if respelt := [n for n, word in match.places.items() if not words[n].startswith(word)]:
            return respelt
    return _parts_of_other_name(match)


def _parts_of_other_name(match: Match) -> Collection[int]:
    if not match.missing or len(match.content) > _LONGEST_NAME:
        return ()
    content, words = match.content, match.prediction.words
    found = match.found.intersection(content)
    if found <= KINDS or not found.issuperset(_telling_words(match)) or _is_namesake(match):
        return match.places
    # In an answer no longer than the gold, capitals are no guide and every word is of the name.
    is_bare = len(words) <= 3 * len(content) and len(without_stop_words(words)) <= len(content)
    # Two of the gold's words side by side outweigh a rival: a middle name was left out.
    lone = found - _side_by_side(match)
    refused = _in_other_names(match, lone, is_bare)
    if not is_bare:
        refused |= _in_lower_case(match, lone - refused)
    return [position for position, word in match.places.items() if word in refused]


def _is_other_company(match: Match) -> bool:
    """Whether the name is given only with another legal form: Norrland AB for Norrland Ltd."""
    form = COMPANY_FORMS.get(match.gold_words[-1]) if len(match.gold_words) > 1 else None
    if not form:
        return False
    ends = match.prediction.positions(match.gold_words[-2])
    stated = {COMPANY_FORMS.get(match.prediction.word_at(end + 1)) for end in ends} - {None}
    return bool(stated) and form not in stated


def _side_by_side(match: Match) -> set[str]:
    """The gold's words that the prediction has right beside another of them."""
    content = set(match.content)
    paired: set[str] = set()
    for position, word in match.places.items():
        following = match.places.get(position + 1, word)
        if following != word and content.issuperset((word, following)):
            paired.update((word, following))
    return paired


def _in_other_names(match: Match, words: set[str], is_bare: bool) -> set[str]:
    """Those of the gold's `words` that have a rival where the gold has a word that is missing."""
    content = match.content
    order = {word: place for place, word in enumerate(content)}
    refused = set()
    for (position, word), side in product(match.places.items(), (-1, 1)):
        if word not in words or word in refused or not 0 <= order[word] + side < len(content):
            continue
        expected = content[order[word] + side]
        if expected in match.found:
            continue
        rival = _rival(match, position, side, is_bare)
        if rival and not _may_stand_for(rival, expected):
            refused.add(word)
    return refused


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
    capitalized = rough_words(" ".join(compiled(r"\b[^\Wa-z\d][^\s'’]*").findall(match.raw_gold)))
    return {
        word
        for word in found.intersection(capitalized, prediction.vocabulary)
        if all(prediction.written(n)[:1].islower() for n in prediction.positions(word))
    }


def _rival(match: Match, position: int, side: int, is_bare: bool) -> str:
    """The word on one side of a match that makes a name with it, unless the gold has that too."""
    prediction = match.prediction
    beside = position + side * (2 if prediction.word_at(position + side) == "of" else 1)
    word = prediction.word_at(beside)
    if not word or word in STOP_WORDS or beside in match.places:
        return ""
    return word if is_bare or _is_one_name(match, position, beside) else ""


def _is_one_name(match: Match, position: int, beside: int) -> bool:
    """Whether capitals and punctuation join two words of the prediction."""
    prediction = match.prediction
    gap = prediction.between(*sorted((position, beside)))
    is_after_initial = gap == ". " and len(prediction.words[min(position, beside)]) == 1
    is_address = gap == ", " and is_region(match.raw_gold.partition(", ")[2])
    if is_after_initial or is_address:
        gap = " "
    is_joined = gap == "-" or (gap in _NAME_GAPS and prediction.is_capitalized(beside))
    return is_joined and prediction.is_capitalized(position)


def _may_stand_for(rival: str, word: str) -> bool:
    """An initial or a title may stand for a given name, and a synonym for a word."""
    is_initial = rival[0] == word[0] and min(len(rival), len(word)) == 1
    return is_initial or (rival in TITLES and word not in KINDS) or is_synonym(rival, word)


def _is_namesake(match: Match) -> bool:
    """Whether the whole name is written with another ending, or with other initials inside it."""
    content = match.content
    if len(content) < 3:
        return False
    if match.missing == [content[-1]]:
        return _has_other_last_name(match)
    return match.missing == [content[1]] and _has_other_middle_initial(match)


def _has_other_last_name(match: Match) -> bool:
    prediction = match.prediction
    is_bare = len(prediction.words) <= len(match.content)
    ends = [mention[-1] for mention in match.mentions if len(mention) > 1]
    # An initial may stand before the other last name.
    ends = [end + 1 if len(prediction.word_at(end + 1)) == 1 else end for end in ends]
    return bool(ends) and all(_rival(match, end, 1, is_bare) for end in ends)


def _has_other_middle_initial(match: Match) -> bool:
    first, middle, last = match.content[:3]
    word_at = match.prediction.word_at
    middles = {word_at(n + 1) for n in match.prediction.positions(first) if word_at(n + 2) == last}
    is_initials = min(map(len, [middle, *middles])) <= 2
    return bool(middles) and is_initials and all(word[0] != middle[0] for word in middles)


NAMES_GUARD = Guard(
    name="names",
    description="Part of a name that belongs to another name, says only the kind of thing, "
    "lacks a telling word, or has another company form.",
    example=("Serena Williams", "Venus Williams"),
    reason="other_name",
    revision=3,
    refuses=_other_name,
)


# --- question_words: words that the question supplied are no evidence on their own.


def _from_question(match: Match) -> Collection[int]:
    question = match.row.question
    if not question or not (match.missing or " or " in question):
        return ()
    asked = match.question_words
    own_words = {word for word in match.content if asked.isdisjoint(forms_of(word))}
    if own_words:
        return match.places if own_words.isdisjoint(match.found) else ()
    if "or" not in asked:
        return ()
    return match.positions_where(_is_not_picked, match.mentions)


def _is_not_picked(match: Match, mention: range) -> bool:
    """Whether an offered alternative is named only beside the other, or as the lesser of them."""
    word_at, asked = match.prediction.word_at, match.question_words
    first, last = mention[0], mention[-1]
    follows_other = word_at(first - 1) in ("than", "and", "or") and word_at(first - 2) in asked
    precedes_other = word_at(last + 1) in ("and", "or") and word_at(last + 2) in asked - match.found
    return follows_other or precedes_other


QUESTION_WORDS_GUARD = Guard(
    name="question_words",
    description="A match that rests on words that the question supplied, unless it offers the "
    "gold as an alternative.",
    example=("The plant is in Kentucky.", "Berea, Kentucky"),
    reason="echoes_question",
    refuses=_from_question,
)
