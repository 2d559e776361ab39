"""A name may go without its title, or without the word for what kind of thing it names."""

from normeval.lexicon.words_of_kinds import KINDS, QUALIFIERS
from normeval.verdict.match import Match


def excuse(match: Match) -> set[str]:
    own_words = [word for word in match.content if word not in KINDS]
    if not own_words or not match.found.issuperset(own_words):
        return set()
    return set(match.missing) - QUALIFIERS
