"""No-answer probabilities, used as the official SQuAD 2.0 script uses them."""

from collections.abc import Iterable, Mapping
from itertools import chain
from math import isfinite
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.verdict.rule import Verdict

DEFAULT_THRESHOLD = 1.0


class Candidate(NamedTuple):
    """What answering one question gains over declining it. Ties sort in the file's order."""

    probability: float
    order: int
    unanswerable: bool
    exact_match: float
    f1: float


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

    def apply(self, batch: Batch, scored: ScoredBatch) -> list[Candidate]:
        """Decline the rows above the threshold, in place, and return each row's stakes."""
        candidates = []
        abstained = set(scored.abstained)
        for position, prediction in enumerate(batch.predictions):
            if prediction is None:
                continue
            probability, order = self._look_up(str(batch.ids[position]))
            unanswerable = not batch.answers[position]
            gains = scored.scores[position][:2]
            if unanswerable:
                # The original looks at the raw text here, not at the row's score.
                gains = (-1.0, -1.0) if prediction and position not in abstained else (0.0, 0.0)
            candidates.append(Candidate(probability, order, unanswerable, *gains))
            if probability > self.threshold:
                scored.overrule(position, Verdict(unanswerable, "declined"))
        return candidates

    def _look_up(self, id: str) -> tuple[float, int]:
        if id not in self._ranked:
            raise InputError(
                f"The no-answer probabilities lack the id {excerpt(id)}. "
                "Give one for every predicted question."
            )
        return self._ranked[id]


def placed_after(
    first: tuple[list[Candidate], ...], second: tuple[list[Candidate], ...]
) -> tuple[list[Candidate], ...]:
    """If two shards had probability files of their own, the second's follows the first's."""
    taken = {candidate.order for candidate in chain(*first)}
    if taken.isdisjoint(candidate.order for candidate in chain(*second)):
        return second
    start = max(taken) + 1
    return ([candidate._replace(order=start + candidate.order) for candidate in chain(*second)],)


def best_threshold(candidates: Iterable[Candidate], metric: str, total: int) -> BestThreshold:
    """Start by declining everything, then answer the questions by rising probability."""
    ordered = sorted(candidates)
    best = score = float(sum(candidate.unanswerable for candidate in ordered))
    threshold = 0.0
    for candidate in ordered:
        score += getattr(candidate, metric)
        if score > best:
            best, threshold = score, candidate.probability
    return BestThreshold(100.0 * best / total, threshold)


def _finite(id: str, value: float) -> float:
    try:
        if isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise InputError(f"The no-answer probability of {excerpt(id)} must be a finite number.")
