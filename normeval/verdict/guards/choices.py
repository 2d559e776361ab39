"""A choice letter counts only if it is chosen, or is the only one named."""

from collections.abc import Collection

from normeval.verdict.match import Match
from normeval.verdict.stances import chosen_letters, gold_letter, mentioned_letters


def refuses(match: Match) -> Collection[int]:
    letter = gold_letter(match.raw_gold) if len(match.gold) == 1 else None
    if letter is None:
        return ()
    raw = match.prediction.raw
    named = chosen_letters(raw) or mentioned_letters(raw)
    is_article = not named and letter in "AI"
    return match.places if named - {letter} or is_article else ()
