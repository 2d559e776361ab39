"""The items that a short answer lists, as against the parts of one date, address or name."""

from itertools import pairwise

from normeval.base.compiling import compiled
from normeval.language.dates import SHORT_MONTH
from normeval.language.places import is_region, is_within
from normeval.language.words import STOP_WORDS
from normeval.verdict.written import rough_words, starts_with

# A comma in a number or before a suffix separates no items, nor does the slash of a unit.
_SEPARATOR = r"""(?ix)
    ( [;|\n、，；] | \?(?=[ ]?\w) | (?<=[a-z]{4})\.[ ](?=\w) | [ ](?:and|or|&|vs\.?|/)[ ]
    | (?<=[^\W\d]{3})/(?=[^\W\d]{4}) | (?<=\d{4})/(?=\d{4})
    | ,(?! \d{3}\b | [ ]?(?:jr|sr|inc|ltd|llc|phd|md|i{2,3})\b ) )
"""
_DATE_COMMA = rf"(?i)\b({SHORT_MONTH}[a-z]{{0,6}}\.?(?: \d\d?(?:st|nd|rd|th)?)?|[a-z]{{3,6}}day),"
# These go on to describe the item before: "Oslo, the capital".
_DESCRIPTION = r"""\s*(?:
    (?:which|who|where|when|because|since|as|in|on|at|by|with|from|of|it|he|she|they|also|near
      |after|before|during)\b
    | (?-i:(?:the|an?)[ ][a-z]) )
"""
_YES_NO = r"\W*+(?:yes|no|maybe)\W*+\Z"


def listed_items(text: str) -> list[str]:
    pieces = compiled(_SEPARATOR).split(compiled(_DATE_COMMA).sub(r"\1", text))
    parts = [
        (separator, part)
        for separator, part in zip(["", *pieces[1::2]], pieces[::2], strict=True)
        if not STOP_WORDS.issuperset(rough_words(part))
    ]
    if not parts:
        return []
    first = parts[0][1]
    items = [first]
    for (_, previous), (separator, part) in pairwise(parts):
        if not _continues_item(first, previous, separator, part):
            items.append(part)
    return items


def _continues_item(first: str, previous: str, separator: str, part: str) -> bool:
    # Whatever follows a yes or no explains it.
    if starts_with(_YES_NO, first):
        return not starts_with(_YES_NO, part)
    is_named = not starts_with(_DESCRIPTION, first)
    if is_named and separator != " or " and starts_with(_DESCRIPTION, part):
        return True
    return separator == "," and _locates(previous, part)


def _locates(place: str, region: str) -> bool:
    """Whether the two are one address, as "Oslo, Norway" is, and "Sweden, Norway" is not."""
    return is_region(region) and (not is_region(place) or is_within(place, region))
