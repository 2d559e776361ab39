"""Words that the question supplied are no evidence on their own."""

from collections.abc import Collection

from normeval.verdict.match import Match
from normeval.verdict.tolerances.word_forms import forms_of


def refuses(match: Match) -> Collection[int]:
    if not (match.missing and match.row.question):
        return ()
    asked = match.question_words
    own_words = {word for word in match.content if asked.isdisjoint(forms_of(word))}
    return match.places if own_words and own_words.isdisjoint(match.found) else ()
