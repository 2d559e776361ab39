"""Letters and digits that are written as one name match only as a whole."""

from collections.abc import Collection

from normeval.language.numbers import has_digit
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match

_IDENTIFIER = r"\b(?:[A-Za-z]+|[A-Z]+-)\d[A-Za-z\d]*"
# Pasted text has footnote numbers at the end of a clause, in rising order: "in Oslo12."
_FOOTNOTE = r"1?2?3?4?5?6?(?:[.,;:](?!\d)|[ ][a-z(]|\s*\Z)"


def refuses(match: Match) -> Collection[int]:
    prediction = match.prediction
    if match.missing and has_digit(match.raw_gold):
        said = "".join(match.found)
        for name in compiled(_IDENTIFIER).findall(match.raw_gold):
            letters = name.casefold().replace("-", "")
            if any(word in letters and word not in said for word in match.missing):
                return match.places
    words = prediction.words
    if not any(has_digit("".join(words[n : n + 2])) for n in match.places):
        return ()
    return [mention[-1] for mention in match.mentions if _is_part_of_identifier(match, mention)]


def _is_part_of_identifier(match: Match, mention: range) -> bool:
    prediction = match.prediction
    if match.places[mention[0]].isdigit():
        # In "CDK4" the 4 is no number.
        start = prediction.offset(mention[0]) or 0
        return len(mention) == 1 and prediction.written.text[start - 1 : start].isupper()
    is_numbered = prediction.word_at(mention.stop)[:1].isdigit()
    if not is_numbered or prediction.between(mention[-1], mention.stop) != "":
        return False
    # Where no other word has a footnote, a symbol's digit is its own: BRCA1.
    is_symbol = prediction.words[mention[-1]].upper() in prediction.raw
    is_symbol = is_symbol and not compiled(r"[a-z]{4}[1-6]\b").search(prediction.raw)
    return is_symbol or not compiled(_FOOTNOTE).match(prediction.after(mention[-1]))
