"""One row's standard metrics, from texts that are already normalized. This is the plain path."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from normeval.metrics.options import Scoring
from normeval.metrics.row import NO_ANSWER, Row
from normeval.steps.base import Step

STANDARD_METRICS = ("exact_match", "f1", "precision", "recall", "contains")
HEADLINE_METRICS = ("exact_match", "f1")


class Score(NamedTuple):
    """One row's standard scores, each from 0 to 1. `accepted` is the `accept` rule's verdict."""

    exact_match: float
    f1: float
    precision: float
    recall: float
    contains: float
    accepted: float


ZERO = Score(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
PERFECT = Score(1.0, 1.0, 1.0, 1.0, 1.0, 1.0)


def _nonspace_characters(text: str) -> list[str]:
    return list("".join(text.split()))


_TOKENIZERS: dict[str, Callable[[str], list[str]]] = {
    "words": str.split,
    "characters": list,
    "nonspace_characters": _nonspace_characters,
}


def harmonic_mean(precision: float, recall: float) -> float:
    # Algebraically equal forms differ from the official one in the last bit.
    return 2 * precision * recall / (precision + recall)


class Tokenized(NamedTuple):
    # What precision and recall count.
    tokens: list[str]
    distinct: set[str]
    # The tokens as text in which a substring is a run of whole tokens.
    run: str

    def shared_with(self, other: "Tokenized") -> int:
        if len(self.distinct) == len(self.tokens) or len(other.distinct) == len(other.tokens):
            return len(self.distinct & other.distinct)
        return (Counter(self.tokens) & Counter(other.tokens)).total()


# A prediction meets each of its golds in turn, and is split only once.
@lru_cache(maxsize=4)
def _tokenized(text: str, tokenizer: str, overlap: str) -> Tokenized:
    tokens = _TOKENIZERS[tokenizer](text)
    run = f" {' '.join(tokens)} " if tokenizer == "words" else "".join(tokens)
    return Tokenized(list(dict.fromkeys(tokens)) if overlap == "set" else tokens, set(tokens), run)


class Rules:
    """The general `scoring` options. A scorer with quirks of its own is a subclass."""

    def __init__(self, options: Scoring, steps: Sequence[Step] = ()) -> None:
        self.options = options
        self.steps = steps

    def score(self, row: Row) -> Score:
        scores = self.score_each_gold(row)
        if not scores:
            return ZERO
        if len(scores) == 1:
            score = scores[0]
        elif self.options.golds == "leave_one_out":
            score = _mean_of_best_of_rest(scores)
        elif self.options.golds == "max_each":
            score = Score(*map(max, zip(*scores, strict=True)))
        else:
            score = best_of(scores)
        places = self.options.round_f1
        return score if places is None else score._replace(f1=round(score.f1, places))

    def score_each_gold(self, row: Row) -> list[Score]:
        return [self.compare(row.prediction, gold) for gold in self.golds_that_count(row.golds)]

    def golds_that_count(self, golds: Sequence[str]) -> Sequence[str]:
        if not golds:
            return [] if self.options.no_golds == "zero" else [NO_ANSWER]
        if self.options.golds == "first":
            golds = golds[:1]
        if self.options.empty_golds == "drop":
            return [gold for gold in golds if gold] or [NO_ANSWER]
        return golds

    def tokenized(self, text: str) -> Tokenized:
        return _tokenized(text, self.options.tokens, self.options.overlap)

    def compare(self, prediction: str, gold: str) -> Score:
        """The scores against one gold."""
        exact = float(prediction == gold)
        contains = float(self.contains(prediction, gold))
        predicted, expected = self.tokenized(prediction), self.tokenized(gold)
        if not predicted.tokens and not expected.tokens:
            both = float(self.options.both_empty_f1)
            return Score(exact, both, both, both, contains, exact)
        shared = expected.shared_with(predicted)
        closed = self.options.closed_answers
        if not shared or (not exact and (prediction in closed or gold in closed)):
            return Score(exact, 0.0, 0.0, 0.0, contains, exact)
        precision, recall = shared / len(predicted.tokens), shared / len(expected.tokens)
        return Score(exact, self.f1(precision, recall), precision, recall, contains, exact)

    def f1(self, precision: float, recall: float) -> float:
        return harmonic_mean(precision, recall)

    def contains(self, prediction: str, gold: str) -> bool:
        predicted, expected = self.tokenized(prediction), self.tokenized(gold)
        if not expected.tokens:
            return not predicted.tokens
        return expected.distinct <= predicted.distinct and expected.run in predicted.run


def best_of(scores: Sequence[Score]) -> Score:
    """Each metric's maximum, but for precision and recall, which go with the first best F1."""
    exact, _, _, _, contains, accepted = map(max, zip(*scores, strict=True))
    closest = max(scores, key=lambda score: score.f1)
    return Score(exact, closest.f1, closest.precision, closest.recall, contains, accepted)


def _mean_of_best_of_rest(scores: list[Score]) -> Score:
    # Whichever gold is left out, the best of the rest is among each metric's top two.
    positions = range(len(scores))
    contenders = {
        position
        for column in zip(*scores, strict=True)
        for position in sorted(positions, key=column.__getitem__, reverse=True)[:2]
    }
    sums = [0.0] * len(Score._fields)
    for omitted in positions:
        best = best_of([scores[position] for position in sorted(contenders - {omitted})])
        # Added left to right, as the original does; `sum` compensates from Python 3.12 on.
        sums = [total + value for total, value in zip(sums, best, strict=True)]
    mean = Score(*(total / len(scores) for total in sums))
    return mean._replace(accepted=best_of(scores).accepted)
