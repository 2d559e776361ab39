"""Guards for a gold that the prediction mentions but does not assert."""

from collections.abc import Collection

from normeval.language.cue_words import (
    BELIEF_WORDS,
    DENIAL_WORDS,
    REFUSAL_WORDS,
    WITHDRAWAL_WORDS,
    cue_words_in,
)
from normeval.language.sentences import holds, starts_with
from normeval.language.stances import REFUSAL
from normeval.language.words import NEGATIONS, WEAK_NEGATIONS
from normeval.steps.extraction.choices import ExtractChoice
from normeval.verdict.choices import chosen_letters, gold_letter
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match, positions_in

# --- yes_no: a gold that begins with yes or no is not met by the other answer, nor by the word in
# passing.


def _other_yes_no(match: Match) -> Collection[int]:
    stance = match.gold_answer.opening_stance if match.words[0] in ("yes", "no") else None
    if stance is None:
        return ()
    given = match.prediction.answer.stance(match.row.question)
    if given is None and len(match.words) > 1:
        # The rest of the gold may still be said without a yes or no.
        return match.prediction.positions(match.words[0])
    return () if given is stance else match.places


YES_NO_GUARD = Guard(
    name="yes_no",
    description="The other answer, or none, to a gold that begins with yes or no.",
    example=("I have no idea.", "no"),
    reason="wrong_yes_no",
    revision=2,
    refuses=_other_yes_no,
)


# --- choices: a choice letter counts only if it is chosen, or is the only one named.


def _unchosen_letter(match: Match) -> Collection[int]:
    letter = gold_letter(match.gold_answer) if len(match.gold) == 1 else None
    if letter is None:
        return ()
    answer = match.prediction.answer
    named = chosen_letters(answer) or answer.letters.intersection("ABCDEFGHIJ")
    is_article = not named and letter in "AI"
    return match.places if named - {letter} or is_article else ()


CHOICES_GUARD = Guard(
    name="choices",
    description="A choice letter that is mentioned but not chosen.",
    example=("B is tempting, but C is right.", "B"),
    reason="other_choice",
    relies_on=(ExtractChoice,),
    refuses=_unchosen_letter,
)


# --- refusals: words inside a refusal or a doubt are echoed, not asserted.

_REFUSAL_REACH, _LONGEST_REFUSAL = 30, 8


def _near_refusal(match: Match) -> list[range]:
    cues = match.prediction.cues(REFUSAL_WORDS)
    return match.mentions_near(cues, _REFUSAL_REACH, _LONGEST_REFUSAL)


def _echoed_words(match: Match) -> Collection[int]:
    echoes = match.positions_where(_is_echo, _near_refusal(match))
    # A gold may itself say that something is not known.
    return () if echoes and holds(REFUSAL, match.raw_gold) else echoes


def _is_echo(match: Match, mention: range) -> bool:
    prediction, words = match.prediction, match.prediction.words
    first = max(mention.start - _REFUSAL_REACH, 0)
    has_refusal = any(
        holds(REFUSAL, " ".join(words[max(n - 1, 0) : n + _LONGEST_REFUSAL]))
        for n, word in enumerate(words[first : mention.stop + _LONGEST_REFUSAL], first)
        if word in REFUSAL_WORDS
    )
    return has_refusal and prediction.answer.is_echoed(prediction.span(mention))


REFUSALS_GUARD = Guard(
    name="refusals",
    description="Words that a refusal or a doubt only echoes.",
    example=("The text does not say whether it was Lima.", "Lima"),
    reason="refusal",
    refuses=_echoed_words,
    suspects=lambda match: positions_in(_near_refusal(match)),
)


# --- negation: denied words do not count, and a gold's own denial must be there.

_DENIAL_REACH = 5


def _near_denial(match: Match) -> list[range]:
    cues = match.prediction.cues(DENIAL_WORDS)
    if "but" in match.prediction.vocabulary:
        cues |= match.prediction.cues(BELIEF_WORDS)
    return match.mentions_near(cues, _DENIAL_REACH, _DENIAL_REACH)


def _gold_denies(match: Match) -> bool:
    gold = match.gold_answer
    may_deny = any(map(cue_words_in, match.gold_words))
    # "Not more than" is a bound, which denies nothing.
    return may_deny and gold.has_negation and "than" not in gold.words.folded


def _maybe_denied(match: Match) -> Collection[int]:
    return match.places if _gold_denies(match) else positions_in(_near_denial(match))


def _denied_words(match: Match) -> Collection[int]:
    prediction = match.prediction
    if _gold_denies(match):
        has_own = not prediction.vocabulary.isdisjoint(NEGATIONS | WEAK_NEGATIONS)
        return () if has_own or prediction.answer.has_negation else match.places
    return match.positions_where(_is_denied, _near_denial(match))


def _is_denied(match: Match, mention: range) -> bool:
    answer, span = match.prediction.answer, match.prediction.span(mention)
    after = answer.after(span)
    if after == "?" and match.prediction.word_at(mention.stop) == "no":
        return True
    if (role := answer.denied_role(span)) and role in match.question_words:
        return True
    return answer.is_denied(span, match.row.question) or _denies_rest(match, after)


def _denies_rest(match: Match, after: str) -> bool:
    """The subject of a gold that is a sentence, and then "not": "profits did not rise"."""
    is_sentence = match.raw_gold.endswith(".") and match.content[-1] in match.missing
    return is_sentence and bool(starts_with(r"[ ](?:do|does|did|is|was|were|has)[ ]not\b", after))


NEGATION_GUARD = Guard(
    name="negation",
    description="Words that are denied or called wrong, and a prediction that lacks the gold's "
    "own 'not'.",
    example=("Bergen, not Oslo", "Oslo"),
    reason="negated",
    revision=4,
    refuses=_denied_words,
    suspects=_maybe_denied,
)


# --- withdrawals: an answer that is taken back no longer counts.

_WITHDRAWAL_REACH = 30


def _before_withdrawal(match: Match) -> list[range]:
    return match.mentions_near(match.prediction.cues(WITHDRAWAL_WORDS), 0, _WITHDRAWAL_REACH)


def _withdrawn_words(match: Match) -> Collection[int]:
    return match.positions_where(_is_withdrawn, _before_withdrawal(match))


def _is_withdrawn(match: Match, mention: range) -> bool:
    return match.prediction.answer.is_withdrawn(match.prediction.span(mention))


WITHDRAWALS_GUARD = Guard(
    name="withdrawals",
    description="An answer that the same or the next sentence takes back.",
    example=("It is Turin. Sorry, I meant Milan.", "Turin"),
    reason="withdrawn",
    revision=2,
    refuses=_withdrawn_words,
    suspects=lambda match: positions_in(_before_withdrawal(match)),
)
