"""A name may go without its title, or without the word for what kind of thing it names."""

from normeval.language.words_of_kinds import FILLERS, KINDS, QUALIFIERS, TITLES
from normeval.verdict.match import Match

_NOUNS = KINDS - FILLERS


def excuse(match: Match) -> set[str]:
    if KINDS.isdisjoint(match.missing) or match.found <= KINDS:
        return set()
    # Queen Victoria is not Lake Victoria.
    beside = {match.prediction.word_at(n + side) for n in match.places for side in (-1, 1)}
    if not _NOUNS.isdisjoint(beside.difference(match.words)):
        return set()
    missing = set(match.missing)
    if missing <= KINDS:
        return missing - QUALIFIERS
    return missing & TITLES if match.words[-1] in match.found else set()
