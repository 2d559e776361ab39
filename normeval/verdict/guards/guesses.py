"""An answer with more items than the gold has is a list of guesses, and "maybe" marks one."""

from collections.abc import Collection

from normeval.language.places import is_large_city, is_region
from normeval.verdict.items import listed_items
from normeval.verdict.match import Match
from normeval.verdict.written import starts_with

_GUESS = r"\W*+(?:maybe|perhaps|possibly|probably|either|i[ ]guess|it[ ](?:could|might|may)[ ]be)\b"


def refuses(match: Match) -> Collection[int]:
    raw, gold = match.prediction.raw, match.raw_gold
    is_guess = starts_with(_GUESS, raw) and not starts_with(_GUESS, gold)
    is_list = len(listed_items(raw)) > max(len(listed_items(gold)), 1)
    return match.places if is_guess or is_list or _is_run_of_places(match) else ()


def _is_run_of_places(match: Match) -> bool:
    """With no mark between them, only known places can be told from one long name."""
    words, raw = match.prediction.words, match.prediction.raw
    others = [_is_place(word) for n, word in enumerate(words) if n not in match.places]
    if "," in raw or not any(others):
        return False
    if len(words) == 2:
        is_address = is_region(words[1]) and not is_region(words[0])
        return _is_place(match.gold) and not is_address
    return all(others) or (_is_place(match.gold) and raw.istitle())


def _is_place(name: str) -> bool:
    return is_region(name) or is_large_city(name)
