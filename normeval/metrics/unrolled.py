"""The default scoring rules, unrolled for speed. A property test holds them equal to `Rules`."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from normeval.metrics.standard import PERFECT, ZERO, Score, harmonic_mean

_BOTH_BLANK = Score(0.0, 1.0, 1.0, 1.0, 1.0, 0.0)
# Characters. Searching a text for a few tokens is quicker than splitting it, once it is long.
_LONG_PREDICTION = 200
_SHORT_GOLDS = 200


def score_by_default_rules(prediction: str, golds: Sequence[str]) -> Score:
    if prediction in golds and prediction:
        return PERFECT
    if len(prediction) > _LONG_PREDICTION and _can_be_searched(prediction, golds):
        return _score_by_search(prediction, golds)
    tokens = prediction.split()
    if not tokens:
        return _score_blank(prediction, golds)
    distinct = set(tokens)
    best = ZERO
    contains = False
    for gold in golds:
        expected = gold.split()
        if distinct.isdisjoint(expected):
            continue
        shared = len(distinct.intersection(expected))
        # Counting is needed only when both sides repeat a token.
        if len(distinct) < len(tokens) and len(set(expected)) < len(expected):
            shared = (Counter(expected) & Counter(tokens)).total()
        score = _partial_credit(shared, len(tokens), len(expected))
        if score[1] > best[1]:
            best = score
        if shared == len(expected) and not contains:
            contains = f" {' '.join(expected)} " in f" {' '.join(tokens)} "
    return _with_containment(best) if contains else best


def _can_be_searched(prediction: str, golds: Sequence[str]) -> bool:
    has_short_golds = sum(map(len, golds)) <= _SHORT_GOLDS
    # No whitespace but the space is printable.
    is_single_spaced = prediction.isprintable() and "  " not in f" {prediction} "
    return has_short_golds and is_single_spaced


def _score_by_search(prediction: str, golds: Sequence[str]) -> Score:
    padded = f" {prediction} "
    length = prediction.count(" ") + 1
    best = ZERO
    contains = False
    for gold in golds:
        expected = gold.split()
        found = [token for token in expected if f" {token} " in padded]
        if not found:
            continue
        shared = len(found)
        if len(set(found)) < shared:
            shared = (Counter(found) & Counter(prediction.split())).total()
        score = _partial_credit(shared, length, len(expected))
        if score.f1 > best.f1:
            best = score
        if shared == len(expected) and not contains:
            contains = f" {' '.join(expected)} " in padded
    return _with_containment(best) if contains else best


def _score_blank(prediction: str, golds: Sequence[str]) -> Score:
    if not any(golds):
        return _BOTH_BLANK if prediction else PERFECT
    return _BOTH_BLANK if any(map(str.isspace, golds)) else ZERO


@lru_cache(maxsize=2**14)
def _partial_credit(shared: int, predicted: int, expected: int) -> Score:
    precision, recall = shared / predicted, shared / expected
    return Score(0.0, harmonic_mean(precision, recall), precision, recall, 0.0, 0.0)


@lru_cache(maxsize=2**14)
def _with_containment(score: Score) -> Score:
    return score._replace(contains=1.0)
