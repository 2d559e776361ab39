"""The yes/no verdict of a policy's `accept` rule."""

from collections.abc import Iterator

from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.verdict import guards, tolerances
from normeval.verdict.numbers import coarsened, plain_numbers
from normeval.verdict.rule import Accept, Verdict
from normeval.verdict.words import STOP_WORDS, Prediction, without_stop_words

# An F1 of 4/5 can come out a bit under 0.8.
_ROUNDING = 1e-12
# Takes the place of a word that a guard refuses: it still counts against precision.
_REFUSED = "\0"


def judge(rule: Accept, measurer: Measurer, row: Row) -> Verdict:
    accepted = _accepts(rule, measurer, row)
    return Verdict(accepted, "threshold_met" if accepted else "below_threshold")


def _reaches_threshold(rule: Accept, measurer: Measurer, row: Row) -> bool:
    return measurer.best(rule.metric, row) >= rule.threshold * (1 - _ROUNDING)


def _accepts(rule: Accept, measurer: Measurer, row: Row) -> bool:
    """Whether any gold meets the rule."""
    is_plain = not (rule.tolerate or rule.guards)
    has_empty_side = not (row.prediction.strip() and any(map(str.strip, row.golds)))
    if is_plain or has_empty_side or row.prediction in row.golds:
        return _reaches_threshold(rule, measurer, row)
    return any(
        _meets(rule, measurer, prediction, gold, raw_gold)
        for prediction in _readings(rule, measurer, row)
        for gold, raw_gold in zip(row.golds, row.raw_golds, strict=True)
        if gold.strip()
    )


def _readings(rule: Accept, measurer: Measurer, row: Row) -> Iterator[Prediction]:
    """The prediction as it stands and, if words seem to have run together, with them parted."""
    tolerate = rule.tolerate
    yield Prediction(row.prediction, row.raw_prediction, tolerate)
    if "spacing" in tolerate:
        parted = tolerances.parted(row.raw_prediction)
        if parted != row.raw_prediction:
            yield Prediction(measurer.normalize(parted), parted, tolerate)


def _meets(
    rule: Accept, measurer: Measurer, prediction: Prediction, gold: str, raw_gold: str
) -> bool:
    # What follows evens out the spacing, which a guard alone must not turn into a match.
    as_given = Row(prediction.text, [gold], prediction.raw, [raw_gold])
    if not (rule.tolerate or _reaches_threshold(rule, measurer, as_given)):
        return False
    if "partial_dates" in rule.tolerate:
        gold = coarsened(gold, prediction.partial_dates)
    if "numbers" in rule.guards and not guards.has_numbers_of(gold, prediction):
        return False
    expected = (plain_numbers(gold) if "number_forms" in rule.tolerate else gold).split()
    matches = tolerances.align(prediction, expected, rule.tolerate)
    if (
        not matches
        and measurer.rules.options.tokens == "words"
        and not measurer.rules.options.quirks
    ):
        return False
    if "initials" in rule.tolerate:
        expected = tolerances.without_unused_initials(expected, matches)
    words = _in_golds_words(rule, prediction, expected, raw_gold, matches)
    if "stop_words" in rule.tolerate:
        # A gold such as "It" would be found in nearly every sentence.
        if STOP_WORDS.issuperset(expected) and expected != ["a"]:
            return False
        words, expected = without_stop_words(words), without_stop_words(expected)
    row = Row(" ".join(words), [" ".join(expected)], prediction.raw, [raw_gold])
    return _reaches_threshold(rule, measurer, row)


def _in_golds_words(
    rule: Accept,
    prediction: Prediction,
    gold: list[str],
    raw_gold: str,
    matches: tolerances.Matches,
) -> list[str]:
    """The prediction with each match spelt as in the gold, so that any metric can count it."""
    refused: set[int] = set()
    if "names" in rule.guards:
        refused |= guards.in_other_names(prediction, gold, raw_gold, matches)
    if "negation" in rule.guards:
        refused |= guards.negated(prediction, gold, matches)
    words = prediction.words.copy()
    for position, word in matches.items():
        words[position] = _REFUSED if position in refused else word
    return " ".join(words).split()
