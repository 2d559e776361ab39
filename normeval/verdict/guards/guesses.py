"""A list with items that answer to nothing in the gold is a list of guesses."""

from collections.abc import Collection

from normeval.lexicon.dates import SHORT_MONTH
from normeval.lexicon.places import is_large_city, is_region, is_within
from normeval.lexicon.words import STOP_WORDS
from normeval.steps.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.written import rough_words, starts_with

# A comma in a number or a date, or before a suffix, parts no items; nor does a slash in a unit.
_SEPARATOR = r"""(?ix)
    [;|\n、，；] | \?(?=\s*\w) | (?<=[^\W\d]{3})[ ]?/[ ]?(?=[^\W\d]{4}) | [ ]/[ ] | [ ](?:and|or|&|vs\.?)[ ]
    | (?<=\d{4})/(?=\d{4}) | (?<=[a-z]{4})\.[ ](?=\w)
    | ,(?! \d{3}\b | [ ]?(?:jr|sr|inc|ltd|llc|phd|md|i{2,3})\b )
"""
_DATE_COMMA = rf"(?i)\b({SHORT_MONTH}[a-z]*\.?(?: \d\d?(?:st|nd|rd|th)?)?|[a-z]{{3,6}}day),"
# These go on to describe the item before: "Oslo, the capital".
_DESCRIPTION = r"""\s*(?: (?:which|who|where|when|because|since|as|in|on|at|by|with|from|of|it|he|she
    |they|also|near|after|before|during)\b | (?-i:(?:the|an?)[ ][a-z]) )"""
_DOUBT = r"\W*(?:maybe|perhaps|possibly|probably|either|i[ ]guess|it[ ](?:could|might|may)[ ]be)\b"


def refuses(match: Match) -> Collection[int]:
    raw = match.prediction.raw
    is_doubtful = starts_with(_DOUBT, raw) and not starts_with(_DOUBT, match.raw_gold)
    is_list = len(_items(raw)) > len(_items(match.raw_gold)) or _is_run_of_places(match)
    return match.places if is_doubtful or is_list else ()


def _is_run_of_places(match: Match) -> bool:
    """With no mark between them, only known places can be told from one long name."""
    words = match.prediction.words
    if len(words) == len(match.places) or "," in match.prediction.raw:
        return False
    is_address = len(words) == 2 and is_region(words[1]) and not is_region(words[0])
    others = (word for n, word in enumerate(words) if n not in match.places)
    is_place = len(words) > 2 or _is_place(match.gold)
    known = list(map(_is_place, others))
    # A second place is enough beside a gold that is one: "Lima Quito Oslo".
    is_enough = all(known) or (len(words) > 2 and _is_place(match.gold) and any(known))
    is_bare = all(word[:1].isupper() for word in match.prediction.raw.split()) or all(known)
    return is_place and is_bare and is_enough and not is_address


def _is_place(name: str) -> bool:
    return is_region(name) or is_large_city(name)


def _items(text: str) -> list[str]:
    parts = compiled(_SEPARATOR).split(compiled(_DATE_COMMA).sub(r"\1", text))
    first, *rest = [part for part in parts if not STOP_WORDS.issuperset(rough_words(part))] or [""]
    if starts_with(r"\W*(?:yes|no)\W*\Z", first):
        return [first, *(part for part in rest if starts_with(r"\W*(?:yes|no|maybe)\W*\Z", part))]
    items = [first]
    is_named = not starts_with(_DESCRIPTION, first)
    for previous, part in zip([first, *rest], rest, strict=False):
        if not ((is_named and starts_with(_DESCRIPTION, part)) or _locates(previous, part, text)):
            items.append(part)
    return items


def _locates(place: str, region: str, text: str) -> bool:
    """Whether the two are one address, as "Oslo, Norway" is, and "Sweden, Norway" is not."""
    if f"{place},{region}" not in text[:1000] or not is_region(region):
        return False
    return not is_region(place) or is_within(place, region)
