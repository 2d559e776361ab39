"""A gold that is a list of short items needs each of them."""

from collections.abc import Collection

from normeval.language.places import is_region
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.written import rough_words

_SEPARATOR = r",? (?:and|&) |[,;] "
_LONGEST_ITEM = 3


def refuses(match: Match) -> Collection[int]:
    if not match.missing or "or" in match.words:
        return ()
    items = compiled(_SEPARATOR).split(match.raw_gold)
    if len(items) < 2:
        return ()
    is_joined = " and " in match.raw_gold or " & " in match.raw_gold or ";" in match.raw_gold
    # With commas alone, capitalized items are as often one place, or a name and its title.
    is_place = is_region(items[-1]) and not is_region(items[0])
    if not is_joined and (is_place or (len(items) < 3 and not match.raw_gold.islower())):
        return ()
    content, missing = set(match.content), set(match.missing)
    own_words = [content.intersection(rough_words(item)) for item in items]
    if any(len(words) > _LONGEST_ITEM for words in own_words):
        return ()
    lacking = [words for words in own_words if words and words <= missing]
    return match.places if any(words - match.question_words for words in lacking) else ()
