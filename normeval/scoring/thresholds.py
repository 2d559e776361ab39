"""No-answer probabilities, used as the official SQuAD 2.0 script uses them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import isfinite
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.scoring.scored import ScoredBatch, Stake
from normeval.verdict.rule import Verdict

DEFAULT_THRESHOLD = 1.0


class BestThreshold(NamedTuple):
    """The highest total, in percent, that any threshold gives, and the first that gives it."""

    score: float
    threshold: float


class Thresholds:
    def __init__(self, probabilities: Mapping[str, float], threshold: float) -> None:
        if not isfinite(threshold):
            raise InputError(f"The no-answer threshold must be a finite number, not {threshold}.")
        self.threshold = float(threshold)
        self._ranked = {
            str(id): (_finite(id, value), order)
            for order, (id, value) in enumerate(probabilities.items())
        }

    def apply(self, scored: ScoredBatch) -> ScoredBatch:
        """The rows with those above the threshold declined, and with each row's stake."""
        batch, abstained = scored.batch, set(scored.abstained)
        if batch.samples:
            raise InputError("No-answer probabilities go with one prediction a question.")
        scores, verdicts, stakes = list(scored.scores), dict(scored.verdicts), []
        for position, prediction in enumerate(batch.predictions):
            if prediction is None:
                continue
            probability, order = self._look_up(str(batch.ids[position]))
            unanswerable = not batch.answers[position]
            gains = scores[position][:2]
            if unanswerable:
                # The original looks at the raw text here, not at the row's score.
                gains = (-1.0, -1.0) if prediction and position not in abstained else (0.0, 0.0)
            stakes.append(Stake(probability, order, unanswerable, *gains))
            if probability > self.threshold:
                verdicts[position] = Verdict(unanswerable, "declined")
                scores[position] = (float(unanswerable),) * len(scored.columns)
        return replace(scored, scores=scores, verdicts=verdicts, stakes=stakes)

    def _look_up(self, id: str) -> tuple[float, int]:
        if id not in self._ranked:
            raise InputError(
                f"The no-answer probabilities lack the id {excerpt(id)}. "
                "Give one for every predicted question."
            )
        return self._ranked[id]


def placed_after(
    first: tuple[Sequence[Stake], ...], second: tuple[Sequence[Stake], ...]
) -> tuple[Sequence[Stake], ...]:
    """If two shards had probability files of their own, the second's follows the first's."""
    taken = {stake.order for stake in chain(*first)}
    if taken.isdisjoint(stake.order for stake in chain(*second)):
        return second
    start = max(taken) + 1
    return ([stake._replace(order=start + stake.order) for stake in chain(*second)],)


def best_threshold(stakes: Iterable[Stake], metric: str, total: int) -> BestThreshold:
    """Start by declining everything, then answer the questions by rising probability."""
    ordered = sorted(stakes)
    best = score = float(sum(stake.unanswerable for stake in ordered))
    threshold = 0.0
    for stake in ordered:
        score += getattr(stake, metric)
        if score > best:
            best, threshold = score, stake.probability
    return BestThreshold(100.0 * best / total, threshold)


def _finite(id: str, value: float) -> float:
    try:
        if isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise InputError(f"The no-answer probability of {excerpt(id)} must be a finite number.")
