"""The items that a short answer lists, as against the parts of one date, address or name."""

from normeval.language.dates import SHORT_MONTH
from normeval.language.places import is_region, is_within
from normeval.language.words import STOP_WORDS
from normeval.steps.engine.compiling import compiled
from normeval.verdict.written import rough_words, starts_with

# A comma in a number or before a suffix parts no items, nor does the slash of a unit.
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
    items = [previous := parts[0][1]]
    # Whatever follows a yes or no explains it.
    is_polar, is_named = starts_with(_YES_NO, previous), not starts_with(_DESCRIPTION, previous)
    for separator, part in parts[1:]:
        if is_polar:
            goes_on = not starts_with(_YES_NO, part)
        else:
            describes = is_named and separator != " or " and starts_with(_DESCRIPTION, part)
            goes_on = bool(describes) or (separator == "," and _locates(previous, part))
        if not goes_on:
            items.append(part)
        previous = part
    return items


def _locates(place: str, region: str) -> bool:
    """Whether the two are one address, as "Oslo, Norway" is, and "Sweden, Norway" is not."""
    return is_region(region) and (not is_region(place) or is_within(place, region))
