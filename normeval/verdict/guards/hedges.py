"""An answer that is offered beside its rivals is no answer."""

from collections.abc import Collection

from normeval.language.words import STOP_WORDS, word_set
from normeval.steps.engine.compiling import compiled
from normeval.verdict.items import listed_items
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import unit_symbols
from normeval.verdict.stances import says_both
from normeval.verdict.written import ends_with, holds, rough_words, starts_with

_CUES = word_set("or maybe perhaps possibly alternatively")
_MODALS = word_set("could might may")
_REACH = 4
# In an answer of up to this many words, any "or" beside the gold offers a rival.
_SHORT = 10
_ITEM = r"[^\s,;:]+(?:[ ][^\s,;:]+){0,2}"
_MAYBE = r"(?:maybe|perhaps|possibly|alternatively)"
_OR = rf"""(?P<link> ,?[ ](?:and/)?or[ ](?:{_MAYBE}[ ])? | [,;][ ](?:but[ ])?{_MAYBE},?[ ]
    | [ ]\((?:(?:or[ ])?{_MAYBE}|or)[ ] )"""
_NAME = r"(?-i:[A-Z])\w+"
_RIVAL_AFTER = rf"""["']? (?:[ ]{_NAME})? (?P<more>,[ ]{_ITEM}){{0,6}}? {_OR} (?P<rival>{_ITEM})"""
_RIVAL_BEFORE = rf"""(?P<more>,[ ])? (?P<rival>[^\s,;:]+) {_OR}
    (?:(?:the|an?|in|on)[ ]){{0,2}} ["']? (?:{_NAME}[ ])?"""
_MIGHT_BE = r"\b(?:could|might|may)[ ](?:also[ ])?(?:be|have[ ]been)"
_DOUBT = rf"\b(?:either|{_MAYBE}|not[ ]sure|one[ ]of)\b|{_MIGHT_BE}"
# These introduce two names for one thing.
_NAMING = r"\b(?:known|called|named|termed|referred|spelled|spelt|simply|just|more|also|about)\b"
_ALL_POSSIBLE = r"\bare[ ](?:all|both)[ ](?:possible|plausible|candidates)\b"
_NUMBERS_ONLY = r"\W*+\d[\d.,]*+%?(?:(?:[\s,;]|and\b)++[$€£]?\d[\d.,]*+%?)++\W*+"
_PLURAL_QUESTION = r"\b(?:are|were|some|list|name|all)\b|\b(?:what|which)[ ](?:\w+[ ])?\w+[^s]s\b"


def refuses(match: Match) -> Collection[int]:
    prediction = match.prediction
    is_short = len(prediction.words) <= 2 * _SHORT
    if _is_run_of_numbers(match) or _is_on_both_sides(match) or (is_short and _is_bare_list(match)):
        return match.places
    if _has_second_guess(match) or (is_short and holds(_ALL_POSSIBLE, prediction.text)):
        return match.places
    if "or" in match.words:
        return ()
    # Only a short answer is read to the end of a list.
    reach = _SHORT if is_short else _REACH
    mentions = match.mentions_near(prediction.positions_of_any(_CUES), _REACH, reach)
    return [n for mention in mentions if _has_rival(match, mention) for n in mention]


def _is_on_both_sides(match: Match) -> bool:
    if match.gold in ("true", "false"):
        return match.prediction.vocabulary - _CUES == {"true", "false"}
    return match.gold in ("yes", "no") and says_both(match.prediction.raw)


def _is_run_of_numbers(match: Match) -> bool:
    prediction = match.prediction
    return bool(
        compiled(_NUMBERS_ONLY).fullmatch(prediction.raw)
        and prediction.vocabulary - {"and", *match.words}
        and len(prediction.text.split()) > len(match.gold.split())
    )


def _is_bare_list(match: Match) -> bool:
    """Three items with no "and", or two with a slash, where one thing was asked for."""
    raw = match.prediction.raw
    if (raw.count(",") < 2 and " / " not in raw) or "and" in match.prediction.vocabulary:
        return False
    items = listed_items(raw.rpartition(": ")[2])
    if len(items) < (2 if " / " in raw else 3) or len(listed_items(match.raw_gold)) > 1:
        return False
    if any(len(item.split()) > 2 for item in items):
        return False
    wants_several = holds(_PLURAL_QUESTION, match.row.question or "")
    return not wants_several and _other_golds_words(match).isdisjoint(match.prediction.vocabulary)


def _has_second_guess(match: Match) -> bool:
    """Two sentences: "It could be Lima. It could also be Cusco"."""
    prediction = match.prediction
    if "also" not in prediction.vocabulary or _MODALS.isdisjoint(prediction.vocabulary):
        return False
    return (
        all(
            not _MODALS.isdisjoint(prediction.around(mention[0], mention[0], 4))
            and ends_with(rf"{_MIGHT_BE}[ ](?:the[ ])?", prediction.before(mention[0]))
            for mention in match.mentions
        )
        and len(compiled(rf"(?x)\b[Ii]t[ ]{_MIGHT_BE}").findall(prediction.raw)) > 1
    )


def _has_rival(match: Match, mention: range) -> bool:
    prediction = match.prediction
    is_short = len(prediction.words) <= _SHORT
    before, after = prediction.before(mention[0]), prediction.after(mention[-1])
    found = starts_with(_RIVAL_AFTER, after) or ends_with(_RIVAL_BEFORE, before)
    if not found:
        # Within one mention: "Oslo or Bergen" for "Oslo and Bergen".
        return is_short and "or" in prediction.words[mention[0] : mention[-1]]
    rival = found["rival"]
    if holds(_NAMING, before[-30:] + found[0]) or _is_same_answer(match, mention, rival):
        return False
    # A participle or an adverb starts an aside with its own "or": "given daily or weekly".
    if found["more"] and holds(r"\w(?:ed|en|ing|ly)\b", found["more"]) and found["more"].islower():
        return False
    if holds(_DOUBT, before[-80:] + found[0]):
        return True
    is_name = prediction.is_capitalized(mention[0]) and rival.lstrip("\"'")[:1].isupper()
    if is_name or (match.places[mention[0]].isdigit() and rival[0].isdigit()):
        return is_short or bool(holds(r"\b(?:is|was)\b[^,]{0,30}\Z", before))
    # After a comma, "or" as often glosses a term: "sodium chloride, or table salt".
    return is_short and (found["link"] != ", or " or bool(found["more"]))


def _is_same_answer(match: Match, mention: range, rival: str) -> bool:
    """Another gold, the gold's initials, or the same measure in another unit."""
    initials = "".join(word[0] for word in match.content)
    if not {*_other_golds_words(match), initials}.isdisjoint(rough_words(rival)[:1]):
        return True
    around = match.prediction.around(mention[0], mention[-1], 4)
    units = unit_symbols().intersection(around + match.words)
    return match.places[mention[0]][:1].isdigit() and len(units) > 1


def _other_golds_words(match: Match) -> set[str]:
    return set(" ".join(match.row.golds).split()).difference(match.words, STOP_WORDS)
