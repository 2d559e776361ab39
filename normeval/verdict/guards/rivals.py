"""Guards for a gold that the prediction offers as one answer among several."""

from collections.abc import Collection

from normeval.base.compiling import compiled
from normeval.language.places import is_large_city, is_region
from normeval.language.words import STOP_WORDS, word_set
from normeval.verdict.declarations import Guard
from normeval.verdict.items import listed_items
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import unit_symbols
from normeval.verdict.stances import says_both
from normeval.verdict.written import ends_with, holds, rough_words, starts_with

# --- hedges: an answer that is offered beside its rivals is no answer.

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


def _hedged_words(match: Match) -> Collection[int]:
    prediction = match.prediction
    if _is_run_of_numbers(match) or _is_on_both_sides(match) or _has_second_guess(match):
        return match.places
    is_short = len(prediction.words) <= 2 * _SHORT
    if is_short and (_is_bare_list(match) or holds(_ALL_POSSIBLE, prediction.text)):
        return match.places
    if "or" in match.words:
        return ()
    # Only a short answer is read to the end of a list.
    reach = _SHORT if is_short else _REACH
    mentions = match.mentions_near(prediction.positions_of_any(_CUES), _REACH, reach)
    return match.positions_where(_has_rival, mentions)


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
    raw, vocabulary = match.prediction.raw, match.prediction.vocabulary
    has_slash = " / " in raw
    if "and" in vocabulary or not (has_slash or raw.count(",") >= 2):
        return False
    items = listed_items(raw.rpartition(": ")[2])
    fewest = 2 if has_slash else 3
    if len(items) < fewest or any(len(item.split()) > 2 for item in items):
        return False
    if len(listed_items(match.raw_gold)) > 1:
        return False
    wants_several = holds(_PLURAL_QUESTION, match.row.question or "")
    return not wants_several and _other_golds_words(match).isdisjoint(vocabulary)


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
    is_other_name = holds(_NAMING, before[-30:] + found[0])
    if is_other_name or _is_same_answer(match, mention, rival) or _starts_aside(found["more"]):
        return False
    if holds(_DOUBT, before[-80:] + found[0]):
        return True
    if _are_both_names_or_numbers(match, mention, rival):
        return is_short or bool(holds(r"\b(?:is|was)\b[^,]{0,30}\Z", before))
    # After a comma, "or" as often glosses a term: "sodium chloride, or table salt".
    return is_short and (found["link"] != ", or " or bool(found["more"]))


def _starts_aside(item: str | None) -> bool:
    """A participle or an adverb starts an aside with its own "or": "given daily or weekly"."""
    return bool(item and item.islower() and holds(r"\w(?:ed|en|ing|ly)\b", item))


def _are_both_names_or_numbers(match: Match, mention: range, rival: str) -> bool:
    are_names = match.prediction.is_capitalized(mention[0]) and rival.lstrip("\"'")[:1].isupper()
    are_numbers = match.places[mention[0]].isdigit() and rival[0].isdigit()
    return are_names or are_numbers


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


HEDGES_GUARD = Guard(
    name="hedges",
    description="The gold as one of rival answers: joined by 'or', in a run of numbers, or yes "
    "with no.",
    example=("Lima or Cusco", "Lima"),
    reason="hedged",
    refuses=_hedged_words,
)


# --- guesses: an answer with more items than the gold has is a list of guesses, and "maybe" marks
# one.

_GUESS = r"\W*+(?:maybe|perhaps|possibly|probably|either|i[ ]guess|it[ ](?:could|might|may)[ ]be)\b"


def _one_of_guesses(match: Match) -> Collection[int]:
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


GUESSES_GUARD = Guard(
    name="guesses",
    description="A list of more items than the gold has. Meant for marked answers, as in a reward.",
    example=("Lima, Cusco", "Lima"),
    reason="several_guesses",
    refuses=_one_of_guesses,
)
