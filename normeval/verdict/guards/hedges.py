"""An answer that is offered beside its rivals is no answer."""

from collections.abc import Collection

from normeval.lexicon.words import word_set
from normeval.steps.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import unit_symbols
from normeval.verdict.stances import says_both
from normeval.verdict.written import ends_with, holds, starts_with

_CUES = word_set("or maybe perhaps possibly alternatively")
_REACH = 10
# In an answer of up to this many words, any "or" beside the gold offers a rival.
_SHORT = 10
_ITEM = r"[^\s,;:]+(?:[ ][^\s,;:]+){0,2}"
_MAYBE = r"(?:maybe|perhaps|possibly|alternatively)"
_OR = rf"(?: ,?[ ](?:and/)?or[ ](?:{_MAYBE}[ ])? | [,;][ ](?:but[ ])?{_MAYBE},?[ ] | [ ]\((?:(?:or[ ])?{_MAYBE}|or)[ ] )"
_RIVAL_AFTER = rf"""["']? (?:[ ](?-i:[A-Z])\w+)? (?:,[ ]{_ITEM}){{0,6}}? {_OR} (?P<rival>{_ITEM})"""
_RIVAL_BEFORE = (
    rf"""(?P<rival>[^\s,;:]+) {_OR} (?:(?:the|an?|in|on)[ ]){{0,2}}["']?(?:(?-i:[A-Z])\w+[ ])?"""
)
_DOUBT = rf"\b(?:either|{_MAYBE}|(?:could|might|may)[ ](?:be|have[ ]been)|not[ ]sure|one[ ]of)\b"
# These introduce two names for one thing.
_NAMING = (
    r"\b(?:known|called|named|termed|referred|spelled|spelt|simply|just|more|also|about|roughly)\b"
)
_NUMBERS_ONLY = r"\W*+\d[\d.,]*+%?(?:(?:[\s,;]|and\b)++[$€£]?\d[\d.,]*+%?)++\W*+"


def refuses(match: Match) -> Collection[int]:
    prediction = match.prediction
    if match.gold in ("yes", "no") and says_both(prediction.raw):
        return match.places
    if match.gold in ("true", "false") and prediction.vocabulary - _CUES == {"true", "false"}:
        return match.places
    if _is_run_of_numbers(match):
        return match.places
    if _CUES.isdisjoint(prediction.vocabulary):
        return ()
    if "or" in match.words:
        return ()
    return [n for mention in match.mentions if _has_rival(match, mention) for n in mention]


def _is_run_of_numbers(match: Match) -> bool:
    if not compiled(_NUMBERS_ONLY).fullmatch(match.prediction.raw):
        return False
    extra = match.prediction.vocabulary - {"and", *match.words}
    return bool(extra) and len(match.prediction.text.split()) > len(match.gold.split())


def _has_rival(match: Match, mention: range) -> bool:
    prediction = match.prediction
    if _CUES.isdisjoint(prediction.around(mention[0], mention[-1], _REACH)):
        return False
    before, after = prediction.before(mention[0]), prediction.after(mention[-1])
    found = starts_with(_RIVAL_AFTER, after) or ends_with(_RIVAL_BEFORE, before)
    if not found:
        # Within one mention: "Oslo or Bergen" for "Oslo and Bergen".
        return (
            "or" in prediction.words[mention[0] : mention[-1]] and len(prediction.words) <= _SHORT
        )
    rival = found["rival"]
    if holds(_NAMING, before[-30:] + found[0]) or _is_same_answer(match, mention, rival):
        return False
    if len(prediction.words) <= _SHORT or holds(_DOUBT, before[-80:] + found[0]):
        return True
    is_name = prediction.is_capitalized(mention[0]) and rival.lstrip("\"'")[:1].isupper()
    is_number = match.places[mention[0]].isdigit() and rival[0].isdigit()
    return (is_name or is_number) and bool(holds(r"\b(?:is|was)\b[^,]{0,30}\Z", before))


def _is_same_answer(match: Match, mention: range, rival: str) -> bool:
    """Another gold, the gold's initials, or the same measure in another unit."""
    words = rival.casefold().strip("\"'.!)").split()
    if words and words[0] in {*match.other_golds_words, "".join(w[0] for w in match.content)}:
        return True
    around = match.prediction.around(mention[0], mention[-1], 4)
    units = unit_symbols().intersection(around + match.words)
    return match.places[mention[0]][0].isdigit() and len(units) > 1
