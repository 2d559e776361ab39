"""Guards for a detail that changes the answer: an opposite, an order, a code or a drug."""

from collections.abc import Collection

from normeval.base.compiling import compiled
from normeval.language.numbers import has_digit
from normeval.language.opposites import rivals_in, with_plain_bounds
from normeval.language.sentences import holds
from normeval.language.words import STOP_WORDS, word_set
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match

# --- opposites: a word of the gold may be missing, but its opposite may not stand in its place.

_OPPOSITE_REACH = 3


def _beside_opposite(match: Match) -> Collection[int]:
    if not match.missing:
        return ()
    prediction = match.prediction
    # A bound is known by the number after it, which is part of the mention.
    spans = (
        slice(max(own.start - _OPPOSITE_REACH, 0), own.stop + _OPPOSITE_REACH)
        for own in match.mentions
    )
    near = {word for span in spans for word in with_plain_bounds(prediction.words[span])}
    gold = with_plain_bounds(match.words)
    near.difference_update(gold)
    said = near | (prediction.vocabulary & match.found)
    expected = set(gold) - match.found
    return match.places if any(rivals_in(said, word) & near for word in expected) else ()


OPPOSITES_GUARD = Guard(
    name="opposites",
    description="An opposite or exclusive word, or bound, in place of the gold's.",
    example=("less than 5", "more than 5"),
    reason="opposite",
    refuses=_beside_opposite,
)


# --- order: a score keeps its order, and so does a list that was asked for in order.

# Every request for an order has one of these, which are quicker to look for.
_ORDER_CLUES = (
    *("sort", "order", "rank", "arrange", "reverse", "cally", "sequence", "from "),
    *("respectively", "est first"),
)
_END = r"(?:the[ ])?(?:\w+est|least|most|first|last)"
_ASKS_FOR_ORDER = rf"""
      (?: \A | [.:;!?\n][ ]? | \b(?:please|then|you)[ ] | \band[ ](?!order) )
      (?:sort|order|rank|arrange|reorder|reverse) \b (?![ ]of\b)
    | \b(?:alphabetically|chronologically|numerically) \b (?![ ](?:first|last))
    | \bin[ ] (?:(?: what | which | the | reverse | alphabetical | chronological | numerical
                   | (?:a|de)scending | (?:in|de)creasing | correct | right )[ ]){{0,2}}
      (?:order|sequence) \b (?![ ](?:to|for|that|of[ ]the)\b)
    | \bfrom[ ]{_END}[ ](?:\w+[ ])?to[ ]{_END}\b
    | \brespectively\b | [,(][ ]?\w+est[ ]first\b
"""
# A gold that shows its own order: Mars > Venus, egg -> larva.
_CHAIN = r"[^\W\d]{2} ?(?:→|-+>|=>| [<>] ) ?[^\W\d]{2}"


def _other_order(match: Match) -> Collection[int]:
    if len(match.words) < 2:
        return ()
    return match.everything if _has_other_scores(match) or _is_out_of_order(match) else ()


def _has_other_scores(match: Match) -> bool:
    scores = match.gold_answer.scores if len(match.gold_reading.numbers) > 1 else []
    if not scores:
        return False
    stated = match.prediction.answer.scores
    if any(score[::-1] in stated for score in set(scores).difference(stated)):
        return True
    # Ranges may come in any order, but the sets of a match may not. No range runs as 6-4 does.
    are_sets = any(len(left) == len(right) == 1 and left > right for left, right in scores)
    remaining = iter(stated)
    is_in_order = all(score in remaining for score in scores)
    return are_sets and set(scores).issubset(stated) and not is_in_order


def _asks_for_order(question: str) -> bool:
    return any(map(question.__contains__, _ORDER_CLUES)) and bool(holds(_ASKS_FOR_ORDER, question))


def _is_chain(gold: str) -> bool:
    return any(map(gold.__contains__, "→<>")) and bool(compiled(_CHAIN).search(gold))


def _is_out_of_order(match: Match) -> bool:
    is_chain = _is_chain(match.raw_gold)
    if not (is_chain or _asks_for_order((match.row.question or "").lower())):
        return False
    if not is_chain and len(match.gold_answer.items) == 1:
        # With no commas, words are items only if they are numbers or were given to be sorted.
        are_given = all(word in match.question_words for word in match.content if word.isalpha())
        if not are_given and match.question_words.isdisjoint(["words", "letters"]):
            return False
        if match.missing:
            return True
    said = " ".join(match.places[position] for position in sorted(match.places)).split()
    stated = " ".join(word for word in said if word in match.content)
    expected = " ".join(word for word in match.content if word in match.found)
    return f" {expected} " not in f" {stated} "


ORDER_GUARD = Guard(
    name="order",
    description="A score the other way round, the sets of a match in another order, and another "
    "order where the question asks for one or the gold has arrows.",
    example=("It ended 3 to 1.", "1 to 3"),
    reason="other_order",
    revision=2,
    refuses=_other_order,
)


# --- identifiers: letters and digits that are written as one name match only as a whole.

# Pasted text has footnote numbers at the end of a clause, in rising order: "in Oslo12."
_FOOTNOTE = r"1?2?3?4?5?6?(?:[.,;:](?!\d)|[ ][a-z(]|\s*\Z)"


def _other_identifier(match: Match) -> Collection[int]:
    if _lacks_part_of_identifier(match):
        return match.places
    words = match.prediction.words
    if not has_digit("".join([word for n in match.places for word in words[n : n + 2]])):
        return ()
    return [mention[-1] for mention in match.mentions if _is_part_of_identifier(match, mention)]


def _lacks_part_of_identifier(match: Match) -> bool:
    if not (match.missing and has_digit(match.raw_gold)):
        return False
    said = "".join(match.found)
    for name in match.gold_answer.codes:
        letters = name.casefold().replace("-", "")
        if any(word in letters and word not in said for word in match.missing):
            return True
    return False


def _is_part_of_identifier(match: Match, mention: range) -> bool:
    prediction = match.prediction
    if match.places[mention[0]].isdigit():
        # In "CDK4" the 4 is no number.
        start = prediction.place(mention[0]).start
        return len(mention) == 1 and prediction.raw[start - 1 : start].isupper()
    if not prediction.word_at(mention.stop)[:1].isdigit():
        return False
    end = prediction.place(mention[-1]).end
    if not prediction.raw[end : end + 1].isdigit() or prediction.place(mention.stop).start != end:
        return False
    # Where no other word has a footnote, a symbol's digit is its own: BRCA1.
    is_symbol = prediction.written(mention[-1]).isupper()
    is_symbol = is_symbol and not compiled(r"[a-z]{4}[1-6]\b").search(prediction.raw)
    return is_symbol or not compiled(_FOOTNOTE).match(prediction.raw, end)


IDENTIFIERS_GUARD = Guard(
    name="identifiers",
    description="Part of a name made of letters and digits, such as a gene or a model.",
    example=("The gene is CDK4.", "TLR4"),
    reason="other_identifier",
    revision=2,
    refuses=_other_identifier,
)


# --- doses: a dose is the gold's only if the prediction gives it for the gold's drug, or for none.

_DOSE_UNITS = word_set("mg mcg μg µg ug g ml iu units mmol meq")
# Words that stand beside a dose and name no drug.
_NO_DRUG = STOP_WORDS | word_set(
    "dose doses dosage take takes give given start use about around approximately up per kg each "
    "every hours h day daily weekly times tablet tablets oral orally by mouth po iv im intravenous "
    "intravenously intramuscularly subcutaneously"
)


def _other_drug(match: Match) -> Collection[int]:
    if not match.missing or _DOSE_UNITS.isdisjoint(match.words):
        return ()
    missing_drugs = _drug_words(match.missing)
    if not missing_drugs or match.question_words.issuperset(missing_drugs):
        return ()
    if _drug_words(match.found):
        return ()
    beside = [
        word
        for mention in match.mentions
        for word in match.prediction.around(mention[0], mention[-1], 2)
    ]
    return match.places if _drug_words(beside) else ()


def _drug_words(words: Collection[str]) -> set[str]:
    return set(filter(str.isalpha, words)) - _NO_DRUG - _DOSE_UNITS


DOSES_GUARD = Guard(
    name="doses",
    description="The gold's dose of another drug.",
    example=("ibuprofen 200 mg", "aspirin 200 mg"),
    reason="other_drug",
    refuses=_other_drug,
)
