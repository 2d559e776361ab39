"""Words that the question supplied are no evidence on their own."""

from collections.abc import Collection

from normeval.verdict.match import Match
from normeval.verdict.tolerances.word_forms import forms_of


def refuses(match: Match) -> Collection[int]:
    question = match.row.question
    if not question or not (match.missing or " or " in question):
        return ()
    asked = match.question_words
    own_words = {word for word in match.content if asked.isdisjoint(forms_of(word))}
    if own_words:
        return match.places if own_words.isdisjoint(match.found) else ()
    if "or" not in asked:
        return ()
    return [n for mention in match.mentions if _is_not_picked(match, mention) for n in mention]


def _is_not_picked(match: Match, mention: range) -> bool:
    """Whether an offered alternative is named only beside the other, or as the lesser of them."""
    word_at, asked = match.prediction.word_at, match.question_words
    first, last = mention[0], mention[-1]
    return (word_at(first - 1) in ("than", "and", "or") and word_at(first - 2) in asked) or (
        word_at(last + 1) in ("and", "or") and word_at(last + 2) in asked - match.found
    )
