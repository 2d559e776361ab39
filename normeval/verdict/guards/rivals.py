"""Guards for a gold that the prediction offers as one answer among several."""

from collections.abc import Collection

from normeval.base.compiling import compiled
from normeval.language.answer import Answer
from normeval.language.cue_words import RIVAL_WORDS
from normeval.language.cues import MAYBE, MIGHT_BE, OR, PROBABLY
from normeval.language.lists import listed_items
from normeval.language.numbers import Span
from normeval.language.places import is_large_city, is_region
from normeval.language.sentences import ends_with, holds, rough_words, starts_with
from normeval.language.words import STOP_WORDS, word_set
from normeval.steps.values.units import Units
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match, positions_in

# --- hedges: an answer that is offered beside its rivals is no answer.

_MODALS = word_set("could might may")
_REACH = 4
# In an answer of up to this many words, any "or" beside the gold offers a rival.
_SHORT = 10
# A measure that is said again in another unit stands within this many characters.
_NEAR = 28
_ALL_POSSIBLE = r"\bare[ ](?:all|both)[ ](?:possible|plausible|candidates)\b"
_PLURAL_QUESTION = r"\b(?:are|were|some|list|name|all)\b|\b(?:what|which)[ ](?:\w+[ ])?\w+[^s]s\b"


def _hedged_words(match: Match) -> Collection[int]:
    if _hedges_throughout(match):
        return match.places
    return () if _has_cue(match.gold) else match.positions_where(_has_rival, _near_rival(match))


def _maybe_hedged(match: Match) -> Collection[int]:
    return match.places if _hedges_throughout(match) else positions_in(_near_rival(match))


def _hedges_throughout(match: Match) -> bool:
    if _is_run_of_numbers(match) or _is_on_both_sides(match) or _has_second_guess(match):
        return True
    is_short = len(match.prediction.words) <= 2 * _SHORT
    return is_short and bool(_is_bare_list(match) or holds(_ALL_POSSIBLE, match.prediction.text))


def _near_rival(match: Match) -> list[range]:
    # Only a short answer is read to the end of a list.
    reach = _SHORT if len(match.prediction.words) <= 2 * _SHORT else _REACH
    return match.mentions_near(match.prediction.cues(RIVAL_WORDS), _REACH, reach)


def _has_cue(text: str) -> bool:
    return bool(compiled(f"{OR}|{MAYBE}").search(text))


def _is_on_both_sides(match: Match) -> bool:
    if match.gold in ("true", "false"):
        others = match.prediction.vocabulary - {"true", "false"}
        has_both = len(others) + 2 == len(match.prediction.vocabulary)
        return has_both and all(map(_has_cue, others))
    return match.gold in ("yes", "no") and match.prediction.answer.says_yes_and_no


def _is_run_of_numbers(match: Match) -> bool:
    prediction = match.prediction
    expected = {"and", *match.words}
    if any(word.isalpha() and word not in expected for word in prediction.words):
        return False
    if expected.issuperset(prediction.words):
        return False
    answer = prediction.answer
    edges = [0, *(edge for each in answer.quantities for edge in each.span), len(answer.text)]
    gaps = [answer.at(Span(*edges[n : n + 2])) for n in range(0, len(edges), 2)]
    is_run = all(compiled(r"(?:[\s,;$]|and\b)++").fullmatch(gap) for gap in gaps[1:-1])
    are_bare = not any(each.measure.symbol for each in answer.quantities)
    has_more = len(answer.quantities) > max(len(match.gold_answer.quantities), 1)
    return is_run and are_bare and has_more and not rough_words(gaps[0] + gaps[-1])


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
    if len(match.gold_answer.items) > 1:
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
            and ends_with(
                rf"{MIGHT_BE}[ ](?:the[ ])?", prediction.answer.before(prediction.span(mention))
            )
            for mention in match.mentions
        )
        and len(compiled(rf"(?x)\b[Ii]t[ ]{MIGHT_BE}").findall(prediction.raw)) > 1
    )


def _has_rival(match: Match, mention: range) -> bool:
    prediction = match.prediction
    is_short = len(prediction.words) <= _SHORT
    span = prediction.span(mention)
    rival = prediction.answer.rival_of(span)
    if not rival:
        # Within one mention: "Oslo or Bergen" for "Oslo and Bergen".
        return is_short and "or" in prediction.words[mention[0] : mention[-1]]
    if rival.is_gloss or _is_same_answer(match, mention, rival.text):
        return False
    if rival.is_doubted:
        return True
    if _are_both_names_or_numbers(match, mention, rival.text):
        before = prediction.answer.before(span)
        return is_short or bool(holds(r"\b(?:is|was)\b[^,]{0,30}\Z", before))
    return is_short and not rival.may_explain


def _are_both_names_or_numbers(match: Match, mention: range, rival: str) -> bool:
    are_names = match.prediction.is_capitalized(mention[0]) and rival.lstrip("\"'")[:1].isupper()
    are_numbers = match.places[mention[0]].isdigit() and rival[0].isdigit()
    return are_names or are_numbers


def _is_same_answer(match: Match, mention: range, rival: str) -> bool:
    """Another gold, the gold's initials, or the same quantity in another unit."""
    initials = "".join(word[0] for word in match.content)
    if not {*_other_golds_words(match), initials}.isdisjoint(rough_words(rival)[:1]):
        return True
    if not match.places[mention[0]][:1].isdigit():
        return False
    span = match.prediction.span(mention)
    near = match.prediction.answer.quantities_in(Span(span.start - _NEAR, span.end + _NEAR))
    units = {each.measure.symbol or each.number.unit for each in near}
    values = {each.number.value for each in near}
    is_share = "%" in units and any(value and value * 100 in values for value in values)
    return is_share or len(units - {""}) > 1


def _other_golds_words(match: Match) -> set[str]:
    return set(" ".join(match.row.golds).split()).difference(match.words, STOP_WORDS)


HEDGES_GUARD = Guard(
    name="hedges",
    description="The gold as one of rival answers: joined by 'or', in a run of numbers, or yes "
    "with no.",
    example=("Lima or Cusco", "Lima"),
    reason="hedged",
    revision=2,
    relies_on=(Units,),
    refuses=_hedged_words,
    suspects=_maybe_hedged,
)


# --- guesses: an answer with more items than the gold has is a list of guesses, and "maybe" marks
# one.

_GUESS = rf"\W*+(?:{MAYBE}|{PROBABLY}|either\b|(?:it[ ])?{MIGHT_BE})"


def _one_of_guesses(match: Match) -> Collection[int]:
    raw, gold = match.prediction.raw, match.raw_gold
    is_guess = starts_with(_GUESS, raw) and not starts_with(_GUESS, gold)
    is_list = len(match.prediction.answer.items) > max(len(match.gold_answer.items), 1)
    is_open = _has_bound(match.prediction.answer) and not _has_bound(match.gold_answer)
    return match.places if is_guess or is_list or is_open or _is_run_of_places(match) else ()


def _has_bound(answer: Answer) -> bool:
    return any(each.is_open_bound for each in answer.quantities)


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
    description="A list of more items than the gold has, or a bound for its number. Meant for "
    "marked answers, as in a reward.",
    example=("Lima, Cusco", "Lima"),
    reason="several_guesses",
    revision=3,
    refuses=_one_of_guesses,
)
